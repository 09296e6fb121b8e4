package dev.stockade.client;

/** The lock ended before its holder unlocked it, so another may have held it meanwhile. */
public final class LockLostException extends IllegalMonitorStateException {
  private static final long serialVersionUID = 1;

  LockLostException(String name, long fence) {
    super("Lock " + name + " with fence " + fence + " was lost before it was unlocked");
  }
}
