package dev.stockade.json;

import dev.stockade.inventory.Folding;
import dev.stockade.inventory.Ids;
import java.util.ArrayList;
import java.util.List;

/** Reads the field {@code identities}. Their text goes no further, and no message quotes it. */
public final class IdentityJson {
  private IdentityJson() {}

  /** Answers their hashes. */
  public static List<String> read(String sale, Fields owner, int most) {
    if (!owner.hasElements("identities")) {
      return List.of();
    }
    List<String> hashes = new ArrayList<>();
    for (String text : owner.arrayOfTexts("identities", most)) {
      if (Folding.fold(text).isEmpty()) {
        throw owner.invalid("identities[" + hashes.size() + "]", "must not be blank");
      }
      hashes.add(Ids.identity(sale, text));
    }
    return hashes;
  }
}
