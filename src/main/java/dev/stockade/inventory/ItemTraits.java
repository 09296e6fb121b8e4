package dev.stockade.inventory;

import org.jspecify.annotations.Nullable;

/**
 * What can be said of an item besides its counts and its limit.
 *
 * @param name what buyers and staff see in place of the SKU
 * @param paused whether nobody gets it, or an item that uses it
 * @param capacityOnly whether it exists only to be used by other items
 */
public record ItemTraits(@Nullable String name, boolean paused, boolean capacityOnly) {
  public static final ItemTraits NONE = new ItemTraits(null, false, false);
}
