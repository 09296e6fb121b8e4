package dev.stockade.csv;

import static dev.stockade.csv.WooCommerceHeadings.ID;
import static dev.stockade.csv.WooCommerceHeadings.PARENT;
import static dev.stockade.csv.WooCommerceHeadings.SOLD_INDIVIDUALLY;
import static dev.stockade.csv.WooCommerceHeadings.TYPE;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * WooCommerce's products, whose headings are in the shop's language. A variation takes "Sold
 * individually?" from its parent, and also its stock if it has none of its own.
 */
final class WooCommerce extends ShopExport {

  private record Parent(String sku, String stock, String limit, String name, boolean canShare) {}

  private static final int MOST_ATTRIBUTES = 10;

  private final @Nullable Integer id;
  private final @Nullable Integer type;
  private final @Nullable Integer parentName;
  private final @Nullable Integer name;

  /** A variation names its parent by SKU, or as {@code id:10}. */
  private final Map<String, Parent> parents = new HashMap<>();

  // The names of parents, by the kinds of variation that they have in the file.
  private final Set<String> withVariations = new HashSet<>();
  private final Set<String> sharedByItems = new HashSet<>();
  private final Set<String> sharedWithoutSku = new HashSet<>();
  private boolean anyVariation;
  private boolean anyVariationWithoutStock;
  private boolean anyVariationWithoutLimit;
  private @Nullable Boolean orphans;

  WooCommerce(Header header) {
    super(header);
    id = header.first(ID);
    type = header.first(TYPE);
    parentName = header.first(PARENT);
    name = header.first(WooCommerceHeadings.NAME);
  }

  /** The shop lets its user choose the columns, so no single one is sure to be there. */
  static boolean wrote(Header header) {
    return header.first(SOLD_INDIVIDUALLY) != null
        || (header.first(TYPE) != null
            && !header.has("Handle")
            && (header.first(PARENT) != null
                || hasAny(header, "ID", "In stock?", "Regular price")));
  }

  @Override
  List<String> headings(Column column) {
    return switch (column) {
      case SKU -> WooCommerceHeadings.SKU;
      case STOCK -> WooCommerceHeadings.STOCK;
      case LIMIT -> SOLD_INDIVIDUALLY;
      case NAME -> WooCommerceHeadings.NAME;
      case USES -> List.of();
    };
  }

  @Override
  public List<Integer> variantColumns() {
    return header.all(
        IntStream.rangeClosed(1, MOST_ATTRIBUTES)
            .mapToObj("Attribute %d value(s)"::formatted)
            .toList());
  }

  /** The shop adds a variation's attributes to its name only while they are few. */
  @Override
  public boolean lacksVariant(Entry entry) {
    Parent parent = parents.get(cell(entry, parentName));
    return parent != null
        && isOfType(entry, "variation")
        && parent.name().equals(cell(entry, name));
  }

  @Override
  public void survey(Entry entry, boolean kept) {
    if (isOfType(entry, "variable")) {
      boolean canShare = kept && !entry.sku().isEmpty() && !entry.stock().isEmpty();
      Parent parent =
          new Parent(
              unguarded(entry.sku()), entry.stock(), entry.limit(), cell(entry, name), canShare);
      namesOf(entry).forEach(key -> parents.put(key, parent));
      return;
    }
    String parent = cell(entry, parentName);
    // Without the column of types, only its parent shows that a row is a variation.
    if (isOfType(entry, "variation") || (type == null && !parent.isEmpty())) {
      withVariations.add(parent);
      anyVariation = true;
      anyVariationWithoutStock |= hasNoStockOfItsOwn(entry);
      anyVariationWithoutLimit |= !isYes(entry.limit());
    }
    if (hasNoStockOfItsOwn(entry) && entry.sku().isEmpty()) {
      sharedWithoutSku.add(parent);
    } else if (hasNoStockOfItsOwn(entry) && kept) {
      sharedByItems.add(parent);
    }
  }

  @Override
  Reading interpret(Entry entry, Table table, Warnings warnings) {
    boolean limitIsAFlag = table.takes(Column.LIMIT, SOLD_INDIVIDUALLY);
    if (limitIsAFlag && !(entry.limit().isEmpty() || isYes(entry.limit()) || isNo(entry.limit()))) {
      throw entry
          .row()
          .refusal("\"Sold individually?\" must be 1 or 0, not " + Row.quote(entry.limit()) + ".");
    }
    requireFamilyColumns(entry, limitIsAFlag);
    if (isOfType(entry, "external")) {
      return Skip.EXTERNAL;
    }
    if (isOfType(entry, "grouped") || (isOfType(entry, "variable") && !isAnItem(entry))) {
      return Skip.PARENT;
    }
    if (isOfType(entry, "variable") && standsAlone(entry)) {
      warnings.add(entry, "The product has no variations in the file, so it is sold as one item.");
    }
    checkFamily(entry, warnings);
    Parent parent = parents.get(cell(entry, parentName));
    Entry item = entry;
    if (limitIsAFlag) {
      // On a parent that shares its stock, a limit would span its variations; the shop's does not.
      boolean single = isYes(entry.limit()) || (parent != null && isYes(parent.limit()));
      item =
          item.withLimit(
              single && !(isOfType(entry, "variable") && isIn(sharedByItems, entry)) ? "1" : "");
    }
    if (!hasNoStockOfItsOwn(entry)) {
      return item;
    }
    if (entry.sku().isEmpty()) {
      if (parent != null && parent.canShare()) {
        return Skip.SOLD_AS_PARENT;
      }
      return parent == null || parent.stock().isEmpty() ? Skip.NOTHING : Skip.NO_SKU;
    }
    if (parent == null || !parent.canShare()) {
      return item.withStock("");
    }
    warnings.add(entry.row(), "The variation shares its parent's stock, so it uses that item.");
    return item.withStock(parent.stock()).withUses(parent.sku());
  }

  /** The shop lets its user leave out the columns that connect a parent with its variations. */
  private void requireFamilyColumns(Entry entry, boolean limitIsAFlag) {
    if (type == null && isIn(withVariations, entry)) {
      throw entry
          .row()
          .refusal("other rows name it as their parent. Export the column \"Type\" too.");
    }
    if (parentName != null || !isOfType(entry, "variable")) {
      return;
    }
    if ((anyVariationWithoutStock && !entry.stock().isEmpty())
        || (anyVariationWithoutLimit && limitIsAFlag && isYes(entry.limit()))) {
      throw entry
          .row()
          .refusal(
              "its variations may share its stock or limit, but the file does not say which they are. Export the column \"Parent\" too.");
    }
  }

  /** An edit that parts a parent from its variations would sell both, and drop their limit. */
  private void checkFamily(Entry entry, Warnings warnings) {
    if (isOfType(entry, "variable")) {
      if (standsAlone(entry) && hasOrphans()) {
        throw entry
            .row()
            .refusal(
                Row.quote(entry.sku())
                    + " has no variations, while some variations name a parent that is not in the file. Correct their Parent, or remove this row.");
      }
    } else if (isIn(withVariations, entry)) {
      throw entry
          .row()
          .refusal("variations name it as their parent, so its type must be variable.");
    } else if (isOrphaned(cell(entry, parentName)) && isOfType(entry, "variation")) {
      warnings.add(
          entry, "Its parent is not in the file, so any limit of the parent's is missing.");
    }
  }

  private boolean hasOrphans() {
    if (orphans == null) {
      orphans = withVariations.stream().anyMatch(this::isOrphaned);
    }
    return orphans;
  }

  private boolean isOrphaned(String parent) {
    return !parent.isEmpty() && !parents.containsKey(parent);
  }

  /** A parent's stock is a leftover only where each of its variations has a stock of its own. */
  private boolean isAnItem(Entry parent) {
    boolean stockIsUsed =
        isIn(sharedByItems, parent) || isIn(sharedWithoutSku, parent) || standsAlone(parent);
    return stockIsUsed && !parent.sku().isEmpty() && !parent.stock().isEmpty();
  }

  private boolean standsAlone(Entry parent) {
    // Without the column that names parents, any variation could be its own.
    return parentName == null ? !anyVariation : !isIn(withVariations, parent);
  }

  private boolean isIn(Set<String> names, Entry parent) {
    return namesOf(parent).anyMatch(names::contains);
  }

  private Stream<String> namesOf(Entry parent) {
    return Stream.of(parent.sku(), "id:" + keyword(cell(parent, id))).filter(key -> !key.isEmpty());
  }

  /**
   * The cell may go on, as in "simple, virtual" or "variable-subscription", but not "external
   * drive".
   */
  private boolean isOfType(Entry entry, String word) {
    String types = keyword(cell(entry, type)).replace("subscription_variation", "variation");
    return types.equals(word) || types.startsWith(word + ",") || types.startsWith(word + "-");
  }

  private static boolean hasNoStockOfItsOwn(Entry entry) {
    return entry.stock().isEmpty() || keyword(entry.stock()).equals("parent");
  }
}
