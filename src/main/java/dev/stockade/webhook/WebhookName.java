package dev.stockade.webhook;

/** What an endpoint's position is kept under. */
public record WebhookName(String text) {
  public WebhookName {
    if (!text.matches("[\\w.-]{1,64}")) {
      throw new IllegalArgumentException("must be 1 to 64 of A-Z a-z 0-9 . _ -");
    }
  }

  /** Its id among all followers, sinks included. */
  public String followerId() {
    return "webhook:" + text;
  }
}
