package dev.stockade.redis.replication;

/** How many replicas must have a change before it is acknowledged: a number, or all. */
public record WaitReplicas(int count) {
  public static final WaitReplicas NONE = new WaitReplicas(0);

  /** Every replica that could be promoted. */
  public static final WaitReplicas ALL = new WaitReplicas(-1);

  public static WaitReplicas parse(String text) {
    if (!text.matches("all|\\d{1,3}")) {
      throw new IllegalArgumentException("must be a number of replicas, or all");
    }
    return text.equals("all") ? ALL : new WaitReplicas(Integer.parseInt(text));
  }
}
