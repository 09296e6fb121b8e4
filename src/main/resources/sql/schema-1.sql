-- Released: never edit this file. A change is a new file, and a higher Schema.VERSION.
--
-- Ids compare as bytes, which is exact and the quickest for an index. There are no foreign keys, which would cost a
-- trigger for each row: one statement writes all three tables.

CREATE TABLE stockade.sink (
  id             text    NOT NULL,
  schema_version integer NOT NULL
);
CREATE UNIQUE INDEX sink_has_one_row ON stockade.sink ((true));
INSERT INTO stockade.sink VALUES (gen_random_uuid(), 1);

CREATE TABLE stockade.sales (
  id               text COLLATE "C" NOT NULL,
  created_at       timestamptz      NOT NULL,
  paused           boolean          NOT NULL,
  opens_at         timestamptz,
  closes_at        timestamptz,
  limit_per_buyer  bigint,
  hold_seconds     bigint           NOT NULL,
  max_hold_seconds bigint           NOT NULL,
  stock            bigint           NOT NULL,
  available        bigint           NOT NULL,
  held             bigint           NOT NULL,
  sold             bigint           NOT NULL,
  seq              bigint           NOT NULL,
  seq_digest       text             NOT NULL,
  deleted          boolean          NOT NULL DEFAULT false,
  stopped_reason   text,
  PRIMARY KEY (id, created_at)
);

CREATE TABLE stockade.purchases (
  sale              text COLLATE "C" NOT NULL,
  sale_created_at   timestamptz      NOT NULL,
  id                text COLLATE "C" NOT NULL,
  status            text             NOT NULL,
  buyer             text,
  reference         text,
  payment_reference text,
  created_at        timestamptz      NOT NULL,
  updated_at        timestamptz      NOT NULL,
  expires_at        timestamptz,
  confirmed_at      timestamptz,
  seq               bigint           NOT NULL,
  PRIMARY KEY (sale, sale_created_at, id)
);

CREATE TABLE stockade.purchase_items (
  sale            text COLLATE "C" NOT NULL,
  sale_created_at timestamptz      NOT NULL,
  purchase        text COLLATE "C" NOT NULL,
  sku             text COLLATE "C" NOT NULL,
  quantity        bigint           NOT NULL,
  refunded        bigint           NOT NULL,
  restocked       bigint           NOT NULL,
  PRIMARY KEY (sale, sale_created_at, purchase, sku)
);
