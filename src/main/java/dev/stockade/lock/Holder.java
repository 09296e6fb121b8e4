package dev.stockade.lock;

import java.util.Optional;

/**
 * A lock as one server has it.
 *
 * @param agreed whether it is a grant, and not just this server's vote for one
 */
record Holder(String token, long fence, long ttlMillis, boolean agreed) {
  static boolean has(Optional<Holder> holder, String token) {
    return holder.isPresent() && holder.get().token.equals(token);
  }
}
