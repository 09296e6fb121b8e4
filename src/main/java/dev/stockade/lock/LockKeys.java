package dev.stockade.lock;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.zip.CRC32;

/** The names of the locks' keys. They are a stored format: every instance must agree on them. */
record LockKeys(String prefix) {
  /** Names share this many fence counters, so that a free lock needs no key of its own. */
  private static final int GROUPS = 64;

  String lock(String name) {
    return group(name) + "held:" + name;
  }

  String fenceCounter(String name) {
    return group(name) + "fence";
  }

  String releases() {
    return prefix + ":lock-releases";
  }

  // Only a key's first braces choose its slot, so those in a name do no harm. No sale has a colon.
  private String group(String name) {
    CRC32 crc = new CRC32();
    crc.update(name.getBytes(UTF_8));
    return prefix + ":{lock:" + crc.getValue() % GROUPS + "}:v1:";
  }
}
