package dev.stockade.auth;

/** Ends a request whose caller is unknown, or may not do what it asks. */
public final class AccessDeniedException extends RuntimeException {
  private final boolean lacksKey;

  private AccessDeniedException(String detail, boolean lacksKey) {
    super(detail, null, false, false);
    this.lacksKey = lacksKey;
  }

  static AccessDeniedException unauthorized(String detail) {
    return new AccessDeniedException(detail, true);
  }

  static AccessDeniedException forbidden(String detail) {
    return new AccessDeniedException(detail, false);
  }

  public boolean lacksKey() {
    return lacksKey;
  }
}
