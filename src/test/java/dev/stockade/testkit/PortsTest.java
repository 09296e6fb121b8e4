package dev.stockade.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PortsTest {
  @Test
  void aPortWithNoServerOnItIsNotHandedOutAgainHereOrInAnotherJvm() {
    int port = Ports.free();

    assertThat(Ports.claim(port)).isFalse();
    assertThat(Child.run(Jvm.QUICK.main(Rival.class, Integer.toString(port)))).endsWith("false");
  }

  static final class Rival {
    private Rival() {}

    public static void main(String[] arguments) {
      System.out.println(Ports.claim(Integer.parseInt(arguments[0])));
    }
  }
}
