package dev.stockade.redis.replication;

/** How many replicas must have a change before it is acknowledged: a number, all or auto. */
public record WaitReplicas(int count) {
  public static final WaitReplicas NONE = new WaitReplicas(0);

  /** Every replica that could be promoted. */
  public static final WaitReplicas ALL = new WaitReplicas(-1);

  /** Every replica that was online in the last minute, which may be none. For a plain URL. */
  public static final WaitReplicas AUTO = new WaitReplicas(-2);

  public static WaitReplicas parse(String text) {
    if (!text.matches("all|auto|\\d{1,3}")) {
      throw new IllegalArgumentException("must be a number of replicas, all or auto");
    }
    return switch (text) {
      case "all" -> ALL;
      case "auto" -> AUTO;
      default -> new WaitReplicas(Integer.parseInt(text));
    };
  }

  /** Whether the number depends on which replicas there are. */
  public boolean isDiscovered() {
    return count < 0;
  }
}
