-- Takes up a sale that was marked deleted and is back, as after a failover. Parameters: the sale and its creation time.
UPDATE stockade.sales SET
  deleted = false,
  stopped_reason = coalesce(
    stopped_reason,
    CASE WHEN filled_seq < seq THEN 'Redis did not have it when the schema was upgraded, so it is not filled in' END)
WHERE id = ? AND created_at = ? AND deleted
