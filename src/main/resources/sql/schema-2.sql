-- Once released, never edit this file. A change is a new file, and a higher Schema.VERSION.

-- The sales that are here already start with no items, events or rules, and sql/fill-page.sql catches up on those.
ALTER TABLE stockade.sales
  ADD COLUMN rules         jsonb,
  ADD COLUMN filled_seq    bigint NOT NULL DEFAULT 0,
  ADD COLUMN filled_digest text   NOT NULL DEFAULT '';

-- No purchase of schema 1 has waited.
ALTER TABLE stockade.purchases ADD COLUMN held_at timestamptz;
UPDATE stockade.purchases SET held_at = created_at;

CREATE TABLE stockade.items (
  sale            text COLLATE "C" NOT NULL,
  sale_created_at timestamptz      NOT NULL,
  sku             text COLLATE "C" NOT NULL,
  stock           bigint           NOT NULL,
  available       bigint           NOT NULL,
  held            bigint           NOT NULL,
  sold            bigint           NOT NULL,
  wanted          bigint           NOT NULL,
  limit_per_buyer bigint,
  uses            jsonb            NOT NULL,
  PRIMARY KEY (sale, sale_created_at, sku)
);

CREATE TABLE stockade.events (
  sale            text COLLATE "C" NOT NULL,
  sale_created_at timestamptz      NOT NULL,
  seq             bigint           NOT NULL,
  at              timestamptz      NOT NULL,
  type            text             NOT NULL,
  purchase        text COLLATE "C",
  actor           text,
  reason          text,
  event           jsonb            NOT NULL,
  PRIMARY KEY (sale, sale_created_at, seq)
);
