package dev.stockade.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FoldingTest {
  @Property(seed = "1", tries = 3_000)
  void theQuickComparisonAgreesWithFoldingBoth(
      @ForAll("texts") String stored, @ForAll("texts") String sought) {
    String folded = Folding.fold(sought);

    assertThat(Folding.foldsTo(stored, folded)).isEqualTo(Folding.fold(stored).equals(folded));
  }

  /** From so few characters that many pairs match. */
  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.strings().withChars("sS ß1").ofMaxLength(3);
  }
}
