-- Selling from PostgreSQL as a careful team would: a row for each unit, so that buyers do not queue
-- for one counter, and one round trip for each purchase. It does the work of lua/one-purchase.lua.
CREATE TABLE units (
  sku text COLLATE "C",
  number bigint,
  PRIMARY KEY (sku, number)
);

-- The key also finds a buyer's purchases, so the limit needs no table or index of its own.
CREATE TABLE purchases (
  buyer text COLLATE "C",
  id text COLLATE "C",
  token text NOT NULL,
  sku text NOT NULL,
  quantity int NOT NULL,
  status text NOT NULL,
  deadline timestamptz NOT NULL,
  PRIMARY KEY (buyer, id)
);
CREATE INDEX ON purchases (deadline) WHERE status = 'held';

CREATE TABLE events (
  seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  type text NOT NULL,
  id text NOT NULL,
  buyer text NOT NULL,
  sku text NOT NULL,
  quantity int NOT NULL
);

-- Answers 0 for a purchase, -1 for sold out, -2 for a repeat, and -3 for over the limit.
CREATE FUNCTION buy(_id text, _token text, _buyer text, _sku text, _quantity int) RETURNS bigint
LANGUAGE plpgsql
-- Plans are cached while the tables are still empty, when a scan would look cheapest.
SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan
AS $$
DECLARE
  repeated boolean;
  owned bigint;
  taken tid[];
BEGIN
  -- One request at a time for each buyer, so that a repeat or a second tab sees the first.
  PERFORM pg_advisory_xact_lock(hashtextextended(_buyer, 0));
  SELECT bool_or(id = _id), coalesce(sum(quantity) FILTER (WHERE sku = _sku), 0)
    INTO repeated, owned FROM purchases WHERE buyer = _buyer;
  IF repeated THEN RETURN -2; END IF;
  IF owned + _quantity > 2 THEN RETURN -3; END IF;

  taken := ARRAY(
    SELECT ctid FROM units WHERE sku = _sku ORDER BY number LIMIT _quantity FOR UPDATE SKIP LOCKED);
  IF cardinality(taken) < _quantity THEN RETURN -1; END IF;

  DELETE FROM units WHERE ctid = ANY (taken);
  INSERT INTO purchases VALUES (_buyer, _id, _token, _sku, _quantity, 'held', now() + interval '600 s');
  INSERT INTO events (type, id, buyer, sku, quantity) VALUES ('held', _id, _buyer, _sku, _quantity);
  RETURN 0;
END
$$;
