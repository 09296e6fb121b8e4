openapi: 3.1.0
info:
  title: Stockade
  version: 1.0.0
  summary: A flash-sale service that never oversells, strands or forgets a unit.
  description: |
    A **sale** has items, rules and purchases. Everything within one sale is atomic, and for every
    item `stock = available + held + sold`.

    A **purchase** takes a whole cart or nothing. It starts `held`: its units are locked under a
    secret **token** until a deadline. Whoever has the token confirms, cancels, extends or refunds it.

    In a sale with a **queue**, a purchase may start `waiting` instead. Its turn is its hold.

    - Errors are RFC 9457 problems. Branch on `code`, and handle an unknown code by its status.
    - **503** means that nothing was done. **504** means that it may have been: only sending the
      request again with the same `Idempotency-Key` settles that.
    - **2xx** is durable as far as `--wait-replicas` asks.
    - Ignore response fields and event types that you do not know. Requests are strict: an unknown
      or repeated field is a 400, and so is such a query parameter under `/v1/sales`.
    - Redis's clock is the only clock. Times come in with an offset, and go out in UTC with
      milliseconds. In UTC they must lie within the years 0000 to 9999.
    - The header `Stockade-Instance` names the instance that answered.
servers:
  - url: /
tags:
  - name: Sales
    description: Stock and rules.
  - name: Purchases
    description: Buying, and everything that follows.
  - name: Feed
    description: What happened in a sale, and the audit that recounts it.
  - name: Waiting
    description: For the buyer's browser. A signed pass, or the ticket in a `waitUrl`, stands in place of a key.
  - name: Staff
    description: Who a key belongs to.
  - name: Locks
    description: For work of the shop's own that one process at a time may do. A purchase needs none.
  - name: Operations
    description: Probes and metrics. `--management-port` moves them to a port of their own.
  - name: Pages
    description: For a browser.

paths:
  /v1/sales:
    get:
      operationId: listSales
      tags: [Sales]
      summary: List sales
      description: Each sale comes with its totals, and without its items.
      security: [readerKey: [], supportKey: [], adminKey: []]
      parameters:
        - {name: state, in: query, description: Only the sales in this state., schema: {$ref: '#/components/schemas/SaleState'}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [sales, next]
                properties:
                  sales: {type: array, items: {$ref: '#/components/schemas/SaleSummary'}}
                  unreadable:
                    type: array
                    description: Sales of this page that a newer release has written. Absent if there are none.
                    items: {$ref: '#/components/schemas/SaleId'}
                  next: {$ref: '#/components/schemas/Next'}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}:
    parameters:
      - $ref: '#/components/parameters/sale'
    put:
      operationId: createSale
      tags: [Sales]
      summary: Create a sale
      description: |
        Safe to repeat: nothing ever resets stock. The body, of at most 4 MiB, is JSON, or a
        spreadsheet sent as `text/csv`. Only a spreadsheet takes its rules from the query.
      security: [adminKey: []]
      parameters:
        - name: dryRun
          in: query
          description: Only show the sale that would be created.
          schema: {type: boolean, default: false}
        - {name: paused, in: query, description: For a spreadsheet., schema: {type: boolean}}
        - {name: opensAt, in: query, description: For a spreadsheet., schema: {type: string, format: date-time}}
        - {name: closesAt, in: query, description: For a spreadsheet., schema: {type: string, format: date-time}}
        - {name: limitPerBuyer, in: query, description: For a spreadsheet., schema: {type: integer, format: int64, minimum: 1}}
        - {name: holdSeconds, in: query, description: For a spreadsheet., schema: {$ref: '#/components/schemas/HoldSeconds'}}
        - {name: maxHoldSeconds, in: query, description: For a spreadsheet., schema: {$ref: '#/components/schemas/HoldSeconds'}}
        - {name: presaleOpensAt, in: query, description: For a spreadsheet., schema: {type: string, format: date-time}}
        - {name: limitCountsRefunded, in: query, description: For a spreadsheet., schema: {type: boolean}}
        - {name: queue, in: query, description: For a spreadsheet. Gives the sale a queue., schema: {type: boolean}}
        - {name: turnSeconds, in: query, description: For a spreadsheet's queue., schema: {$ref: '#/components/schemas/HoldSeconds'}}
        - {name: maxHeld, in: query, description: For a spreadsheet's queue., schema: {type: integer, format: int64, minimum: 1}}
        - {name: title, in: query, description: For a spreadsheet's queue., schema: {type: string}}
        - {name: checkoutUrl, in: query, description: For a spreadsheet's queue., schema: {type: string}}
        - {name: joinClosesAt, in: query, description: For a spreadsheet's queue., schema: {type: string, format: date-time}}
        - {name: endsAt, in: query, description: For a spreadsheet's queue., schema: {type: string, format: date-time}}
        - {name: publicJoin, in: query, description: For a spreadsheet's queue., schema: {type: boolean}}
        - {name: shopUrl, in: query, description: For a spreadsheet's queue., schema: {type: string}}
        - {name: logoUrl, in: query, description: For a spreadsheet's queue., schema: {type: string}}
        - {name: accent, in: query, description: For a spreadsheet's queue., schema: {type: string}}
        - {name: message, in: query, description: For a spreadsheet's queue., schema: {type: string}}
        - {name: deleteAfterSeconds, in: query, description: For a spreadsheet., schema: {type: integer, minimum: 0}}
        - {name: skuColumn, in: query, description: The heading of a spreadsheet's SKUs., schema: {type: string}}
        - {name: stockColumn, in: query, description: The heading of a spreadsheet's stock., schema: {type: string}}
        - {name: nameColumn, in: query, description: 'The heading of the names in a spreadsheet, or `none` to take no names.', schema: {type: string}}
        - {name: limitColumn, in: query, description: The heading of a spreadsheet's limits., schema: {type: string}}
        - name: where
          in: query
          description: Keeps only a spreadsheet's rows that match, such as `Location=Main`.
          schema: {type: array, items: {type: string}}
        - {name: encoding, in: query, description: 'Of a spreadsheet that is not UTF-8 and has no byte order mark, such as `windows-1252`.', schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SaleDefinition'}
            example:
              items: [{sku: shoe, stock: 100, limitPerBuyer: 2}]
              holdSeconds: 600
          text/csv:
            schema: {type: string}
            example: |
              sku,stock,limitPerBuyer
              shoe,100,2
      responses:
        '201':
          description: Created.
          content: {application/json: {schema: {$ref: '#/components/schemas/CreatedSale'}}}
        '200':
          description: The sale was created with this very definition, or this is a dry run. Nothing changed.
          content: {application/json: {schema: {$ref: '#/components/schemas/CreatedSale'}}}
        '409':
          description: '`sale-exists`: it was created with another definition.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}
    get:
      operationId: getSale
      tags: [Sales]
      summary: Read a sale and its live counts
      security: [shopKey: [], readerKey: [], supportKey: [], adminKey: []]
      parameters:
        - name: sku
          in: query
          description: Show only these items. One that the sale does not have is left out.
          schema: {type: array, items: {type: string}}
      responses:
        '200': {$ref: '#/components/responses/Sale'}
        '404': {$ref: '#/components/responses/NoSale'}
        default: {$ref: '#/components/responses/AnyProblem'}
    patch:
      operationId: changeSale
      tags: [Sales]
      summary: Change rules or items, pause, postpone or reopen
      description: |
        What is not named stays, and `null` brings back the default. A new limit counts earlier
        purchases. Pausing or closing stops new purchases only: holds can still be confirmed.
        A `holdSeconds` above the sale's `maxHoldSeconds` is a 400, so raise both together.

        Moving `opensAt` into the future after a draw gives the queue a new draw. Those who wait
        already keep their order, in front. To end a queue now, set `queue.endsAt` to a time that has passed.

        With a key, the same change applies once, so a late repeat cannot undo a colleague's. The
        same key with another body is another request.
      security: [adminKey: []]
      parameters:
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SaleChange'}
            example: {paused: true}
      responses:
        '200':
          description: The sale after the change. It warns of a queue that has no `checkoutUrl`, and of an opening that leaves `endsAt` or `joinClosesAt` behind.
          content: {application/json: {schema: {$ref: '#/components/schemas/RestockedSale'}}}
        '404': {$ref: '#/components/responses/NoSale'}
        '409':
          description: '`sale-in-use`: the queue cannot be removed while anybody waits.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '422':
          description: '`unknown-sku`, with `sku`.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}
    delete:
      operationId: deleteSale
      tags: [Sales]
      summary: Delete a sale
      description: Frees all its memory, with its purchases, feed and idempotency keys.
      security: [adminKey: []]
      parameters:
        - name: force
          in: query
          description: Delete it even though it is in use.
          schema: {type: boolean, default: false}
        - name: saleCreatedAt
          in: query
          description: The sale's `createdAt`. A late repeat then cannot delete a new sale of the same id.
          schema: {type: string, format: date-time}
      responses:
        '204':
          description: Deleted.
        '404': {$ref: '#/components/responses/NoSale'}
        '409':
          description: |
            - `sale-in-use`: it has purchases, and is not closed, has holds, has somebody waiting, or has events that a sink or a webhook has yet to pass on.
            - `sale-replaced`: it was created at another time than `saleCreatedAt`.
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/stock-changes:
    parameters:
      - $ref: '#/components/parameters/sale'
    post:
      operationId: changeStock
      tags: [Sales]
      summary: Add or remove stock
      description: All lines take effect, or none. With a key, a repeat changes nothing.
      security: [adminKey: []]
      parameters:
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/StockChange'}
            example:
              items: [{sku: shoe, delta: -5}]
              reason: damaged
      responses:
        '200':
          description: The sale, with its live counts.
          content: {application/json: {schema: {$ref: '#/components/schemas/RestockedSale'}}}
        '404': {$ref: '#/components/responses/NoSale'}
        '409':
          description: |
            - `insufficient-stock`, with `items`: fewer units are available than a line removes.
            - `item-exists`, with `sku`: its line says `createOnly`.
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '422':
          description: |
            - `unknown-sku`, with `sku`: its line lacks `create`.
            - `idempotency-key-reused`: the key came with another change before.
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/purchases:
    parameters:
      - $ref: '#/components/parameters/sale'
    post:
      operationId: createPurchase
      tags: [Purchases]
      summary: Buy a cart, or join the queue for it
      description: |
        Takes the whole cart or nothing. The purchase starts `held`, or `confirmed` in a sale with
        `holdSeconds: 0`. With `wait`, it starts `waiting` in place of `sale-not-open`,
        `sale-paused`, `item-paused`, `sold-out`, `all-held` and `others-waiting`.

        The key is scoped to the sale and the buyer. The same key with the same cart, in any line
        order, takes nothing more. A refusal is not remembered, so its key can be tried again.

        Refusals come in this order: not found; closed, paused or not open; unknown SKU; blocked;
        item paused; no buyer; over a limit; sold out; all held; others waiting.
      security: [shopKey: [], adminKey: []]
      parameters:
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Order'}
            example:
              buyer: b-17
              items: [{sku: shoe, quantity: 1}]
              reference: cart-88
      responses:
        '201':
          description: Bought.
          headers:
            Location:
              description: The purchase's path.
              required: true
              schema: {type: string}
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '200':
          description: The key has bought this cart before, and that purchase is held or confirmed.
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '202':
          description: It waits in the queue. A repeat with the same key answers the same until its turn.
          headers:
            Location:
              description: The purchase's path.
              required: true
              schema: {type: string}
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '404': {$ref: '#/components/responses/NoSale'}
        '409':
          description: |
            - `sale-closed`, `sale-paused`.
            - `sale-not-open`, with `opensAt` and `Retry-After`.
            - `limit-exceeded`, with `limit`, `sku` for an item's limit, and `identity` if one of those has reached it.
            - `sold-out`, with `items`: some line wants more than is available and held together.
            - `all-held`, with `items` and `Retry-After`: others hold the units, which may come back.
            - `others-waiting`, with `Retry-After`: it would pass somebody in the queue, or `maxHeld` is reached.
            - `buyer-blocked`: the buyer, or one of the identities, is blocked in this sale.
            - `item-paused`, with `sku`: that item is paused, and the cart has it or uses it.
            - `queue-closed`: it would have to wait, and `joinClosesAt` or `endsAt` has passed.
            - `already-waiting`: the buyer has a waiting purchase in this sale.
            - `purchase-cancelled`, `purchase-expired`, `purchase-refunded`, with `purchase`: the
              key has bought this cart before, and that purchase is over.
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '422':
          description: |
            - `unknown-sku`, with `sku`, and perhaps `nearMatch`.
            - `no-queue`: `wait` needs a sale with a queue.
            - `buyer-required`: a limit applies, or it is to wait.
            - `idempotency-key-reused`: the key came with other carts, identities or another weight before.
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '504':
          description: '`outcome-unknown`, with the `id` that the purchase has if it was made. Send it again with the same key.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}
    get:
      operationId: listPurchases
      tags: [Purchases]
      summary: List or export purchases
      description: |
        Without tokens, in the order of creation, or of confirmation when `paymentReference` is
        given. With `Accept: text/csv`, all that match, streamed.
      security: [readerKey: [], supportKey: [], adminKey: []]
      parameters:
        - {name: status, in: query, schema: {$ref: '#/components/schemas/Status'}}
        - {name: buyer, in: query, schema: {type: string}}
        - {name: reference, in: query, schema: {type: string}}
        - {name: paymentReference, in: query, schema: {type: string}}
        - name: q
          in: query
          description: A whole id, buyer, reference, payment reference or identity, compared as identities are.
          schema: {type: string}
        - {name: sku, in: query, description: 'Those whose cart has this item, or an item that uses it.', schema: {type: string}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: 'One page; or with `Accept: text/csv`, the export.'
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PurchasePage'}
          # Not under `content`, where type generators would make every listing "an object or a string".
          x-content-on-request:
            text/csv:
              schema: {type: string}
        '404': {$ref: '#/components/responses/NoSale'}
        '409':
          description: '`sale-replaced`: the sale has been deleted and created again since the cursor was made.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/batch:
    parameters:
      - $ref: '#/components/parameters/sale'
    post:
      operationId: sendBatch
      tags: [Purchases]
      summary: Send many requests about purchases at once
      description: |
        Each entry is treated as if it had been sent alone at the same moment. It has its own
        validation, permission, admission, durability, metrics and result, which may be a 400, 403,
        503 or 504. The entries are not atomic together, and may take effect in any order.

        Give each entry its own `key`. An `Idempotency-Key` header on the batch is ignored.

        The whole batch fails, with nothing done, only in these cases:

        | Status | Cause |
        |---|---|
        | 400 | The envelope is malformed, it has no entries or over 500, or the URL has a query parameter. |
        | 401 | The API key is missing or unknown. |
        | 403 | No keys are set, and the request has a foreign `Host` or `Origin`. |
        | 408 | The body did not arrive in time. |
        | 413 | The body is over 1 MiB. |
        | 503 | The bodies of the batches in flight have used up their share of the instance's memory. |
      security: [shopKey: [], readerKey: [], supportKey: [], adminKey: []]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [requests]
              properties:
                requests:
                  type: array
                  minItems: 1
                  maxItems: 500
                  items: {$ref: '#/components/schemas/BatchEntry'}
            example:
              requests:
                - {action: buy, key: order-88, body: {buyer: ann, items: [{sku: shoe}]}}
                - {action: confirm, id: Yk3Tq0dLw8RzA1bC, body: {token: p9Q3vXk0bT7mYw2LrA5sZg}}
      responses:
        '200':
          description: A result for each request, in their order.
          content:
            application/json:
              schema:
                type: object
                required: [results]
                properties:
                  results:
                    type: array
                    items: {$ref: '#/components/schemas/BatchResult'}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/purchases/lookup:
    parameters:
      - $ref: '#/components/parameters/sale'
    post:
      operationId: lookupPurchase
      tags: [Purchases]
      summary: Find a purchase and its token
      description: |
        By its `idempotencyKey`, or by its `id` together with its `buyer`. It is 404 unless the purchase
        is that buyer's. Never buys. After a 504, a 404 here settles nothing, since the purchase may yet be made.
      security: [shopKey: [], adminKey: []]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                buyer: {$ref: '#/components/schemas/OptionalText'}
                idempotencyKey: {$ref: '#/components/schemas/Text'}
                id: {$ref: '#/components/schemas/Text', description: In place of `idempotencyKey`.}
            example: {buyer: b-17, idempotencyKey: checkout-88}
      responses:
        '200':
          description: The purchase, whatever its status.
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '404': {$ref: '#/components/responses/NoPurchase'}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/purchases/{id}:
    parameters:
      - $ref: '#/components/parameters/sale'
      - $ref: '#/components/parameters/purchase'
    get:
      operationId: getPurchase
      tags: [Purchases]
      summary: Read a purchase
      security: [shopKey: [], readerKey: [], supportKey: [], adminKey: []]
      responses:
        '200': {$ref: '#/components/responses/Purchase'}
        '404': {$ref: '#/components/responses/NoPurchase'}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/purchases/{id}/confirm:
    parameters:
      - $ref: '#/components/parameters/sale'
      - $ref: '#/components/parameters/purchase'
    post:
      operationId: confirmPurchase
      tags: [Purchases]
      summary: Confirm a hold, once it is paid for
      description: Confirming again changes nothing, except that it records a `paymentReference` where there was none, and adds new `identities`.
      security: [shopKey: [], adminKey: []]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                token: {$ref: '#/components/schemas/Token'}
                force: {$ref: '#/components/schemas/Force'}
                paymentReference: {$ref: '#/components/schemas/OptionalText'}
                identities: {$ref: '#/components/schemas/LateIdentities'}
                reacquire:
                  type: boolean
                  default: false
                  description: For a payment that came late. An expired purchase takes its units again, even after closing.
            example: {token: p9Q3vXk0bT7mYw2LrA5sZg, paymentReference: pay-301}
      responses:
        '200': {$ref: '#/components/responses/Purchase'}
        '403': {$ref: '#/components/responses/WrongToken'}
        '404': {$ref: '#/components/responses/NoPurchase'}
        '409':
          description: |
            - `purchase-waiting`, `purchase-cancelled`, `purchase-expired`, `purchase-refunded`, with `purchase`.
            - `purchase-confirmed`, with `purchase`: it has another `paymentReference`, so the buyer paid twice.
            - `limit-exceeded` with `identity`, or `buyer-blocked`: one of `identities` is refused, and nothing changed.
            - `sale-paused`, `buyer-blocked`, `item-paused`, `limit-exceeded`, `sold-out`, `all-held`, `others-waiting`,
              `purchase-erased`: `reacquire` failed, and it stays expired.
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/purchases/{id}/cancel:
    parameters:
      - $ref: '#/components/parameters/sale'
      - $ref: '#/components/parameters/purchase'
    post:
      operationId: cancelPurchase
      tags: [Purchases]
      summary: Give a hold back, or leave the queue
      description: Cancelling again changes nothing. An expired purchase that is cancelled can no longer be reacquired.
      security: [shopKey: [], supportKey: [], adminKey: []]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                token: {$ref: '#/components/schemas/Token'}
                force: {$ref: '#/components/schemas/Force'}
                reason: {$ref: '#/components/schemas/OptionalText'}
            example: {token: p9Q3vXk0bT7mYw2LrA5sZg, reason: card declined}
      responses:
        '200': {$ref: '#/components/responses/Purchase'}
        '403': {$ref: '#/components/responses/WrongToken'}
        '404': {$ref: '#/components/responses/NoPurchase'}
        '409':
          description: '`purchase-confirmed`, `purchase-refunded`, with `purchase`.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/purchases/{id}/extend:
    parameters:
      - $ref: '#/components/parameters/sale'
      - $ref: '#/components/parameters/purchase'
    post:
      operationId: extendPurchase
      tags: [Purchases]
      summary: Give a hold more time
      description: |
        The deadline becomes now + `seconds`, but never earlier than it was, and never past `heldAt` +
        `maxHoldSeconds`. With a key, the same extension applies once. The same key with other
        `seconds` or `identities` is another request. So a shop can check a card here before it charges it.
      security: [shopKey: [], supportKey: [], adminKey: []]
      parameters:
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [seconds]
              properties:
                token: {$ref: '#/components/schemas/Token'}
                force: {$ref: '#/components/schemas/Force'}
                seconds: {type: integer, minimum: 1, maximum: 2592000}
                identities: {$ref: '#/components/schemas/LateIdentities'}
            example: {token: p9Q3vXk0bT7mYw2LrA5sZg, seconds: 900}
      responses:
        '200': {$ref: '#/components/responses/Purchase'}
        '403': {$ref: '#/components/responses/WrongToken'}
        '404': {$ref: '#/components/responses/NoPurchase'}
        '409':
          description: |
            - `purchase-waiting`, `purchase-confirmed`, `purchase-cancelled`, `purchase-expired`, `purchase-refunded`, with `purchase`.
            - `limit-exceeded` with `identity`, or `buyer-blocked`: one of `identities` is refused, and nothing changed.
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/purchases/{id}/refund:
    parameters:
      - $ref: '#/components/parameters/sale'
      - $ref: '#/components/parameters/purchase'
    post:
      operationId: refundPurchase
      tags: [Purchases]
      summary: Refund all or part of a confirmed purchase
      description: |
        It stays `confirmed` until every unit is refunded. A refund with `items` needs an
        `Idempotency-Key`, which is scoped to the purchase. Refunding a refunded purchase changes nothing.
      security: [shopKey: [], supportKey: [], adminKey: []]
      parameters:
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [restock]
              properties:
                token: {$ref: '#/components/schemas/Token'}
                force: {$ref: '#/components/schemas/Force'}
                restock:
                  type: boolean
                  description: True puts the units back on sale. False takes them out of `stock`.
                items:
                  $ref: '#/components/schemas/Cart'
                  description: Without it, all that is left.
                refundedBefore:
                  type: integer
                  format: int64
                  minimum: 0
                  maximum: 100000000
                  description: The sum of its lines' `refunded` as you last saw it, so that two people cannot both make one refund.
                reason: {$ref: '#/components/schemas/OptionalText'}
            example: {token: p9Q3vXk0bT7mYw2LrA5sZg, restock: true}
      responses:
        '200':
          description: The purchase, without its token.
          content: {application/json: {schema: {$ref: '#/components/schemas/RefundedPurchase'}}}
        '403': {$ref: '#/components/responses/WrongToken'}
        '404': {$ref: '#/components/responses/NoPurchase'}
        '409':
          description: |
            - `purchase-waiting`, `purchase-held`, `purchase-cancelled`, `purchase-expired`, with `purchase`.
            - `refund-exceeded`, with `sku`: a line asks for more than is left to refund.
            - `refund-outdated`, with `purchase`: `refundedBefore` is not the number of units refunded so far.
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '422':
          description: '`idempotency-key-reused`: the key came with another refund before.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/purchases/{id}/change:
    parameters:
      - $ref: '#/components/parameters/sale'
      - $ref: '#/components/parameters/purchase'
    post:
      operationId: changePurchase
      tags: [Purchases]
      summary: Give a held or waiting purchase another cart
      description: |
        In one step, and with the same deadline. A refusal leaves the old cart. With a key, it applies once.

        Only growth is checked, so shrinking is always allowed. A hold grows only in an open sale, or in
        the presale in which it was bought. A waiting purchase keeps its place before its draw, or if
        every new cart fits within one of the old ones. Otherwise it joins again, at the back or in the
        next draw. Its alternatives become those of the request: none, unless it sends some.
      security: [shopKey: [], adminKey: []]
      parameters:
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [items]
              properties:
                token: {$ref: '#/components/schemas/Token'}
                force: {$ref: '#/components/schemas/Force'}
                items: {$ref: '#/components/schemas/Cart'}
                alternatives: {$ref: '#/components/schemas/Alternatives'}
            example: {token: p9Q3vXk0bT7mYw2LrA5sZg, items: [{sku: shoe-42}]}
      responses:
        '200': {$ref: '#/components/responses/Purchase'}
        '403': {$ref: '#/components/responses/WrongToken'}
        '404': {$ref: '#/components/responses/NoPurchase'}
        '409':
          description: |
            - `purchase-confirmed`, `purchase-cancelled`, `purchase-expired`, `purchase-refunded`, with `purchase`.
            - `sale-closed`, `sale-paused`, `sale-not-open`, `item-paused`, `limit-exceeded`, `sold-out`, `all-held`,
              `others-waiting`, `queue-closed`: as for a purchase. In `items`, `requested` is the difference.
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '422':
          description: |
            - `unknown-sku`, with `sku`, and perhaps `nearMatch`.
            - `buyer-required`: a limit applies.
            - `idempotency-key-reused`: the key came with another cart before.
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/purchases/{id}/exchange:
    parameters:
      - $ref: '#/components/parameters/sale'
      - $ref: '#/components/parameters/purchase'
    post:
      operationId: exchangePurchase
      tags: [Purchases]
      summary: Give a confirmed purchase another cart
      description: |
        In one step, so the queue cannot take the old units before the new ones are certain. A refusal
        leaves the old cart. It needs an `Idempotency-Key`. It is checked as a growing change is, except that
        it also works after the sale has closed, and may then pass those who wait.
      security: [shopKey: [], supportKey: [], adminKey: []]
      parameters:
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [items]
              properties:
                token: {$ref: '#/components/schemas/Token'}
                force: {$ref: '#/components/schemas/Force'}
                items: {$ref: '#/components/schemas/Cart'}
                reason: {$ref: '#/components/schemas/OptionalText'}
            example: {token: p9Q3vXk0bT7mYw2LrA5sZg, items: [{sku: shoe-43}], reason: too small}
      responses:
        '200': {$ref: '#/components/responses/Purchase'}
        '403':
          description: '`wrong-token`, or `forbidden`: a support key cannot force a cart with more units.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '404': {$ref: '#/components/responses/NoPurchase'}
        '409':
          description: |
            - `purchase-waiting`, `purchase-held`, `purchase-cancelled`, `purchase-expired`, with `purchase`.
            - `purchase-refunded`, with `purchase`: all or part of it is refunded.
            - `purchase-erased`.
            - `sale-paused`, `sale-not-open`, `buyer-blocked`, `item-paused`, `limit-exceeded`, `sold-out`,
              `all-held`, `others-waiting`: as for a purchase. In `items`, `requested` is the difference.
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '422':
          description: |
            - `unknown-sku`, with `sku`, and perhaps `nearMatch`.
            - `buyer-required`: a limit applies.
            - `idempotency-key-reused`: the key came with another cart before.
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/purchases/{id}/erase:
    parameters:
      - $ref: '#/components/parameters/sale'
      - $ref: '#/components/parameters/purchase'
    post:
      operationId: erasePurchase
      tags: [Purchases]
      summary: Erase a purchase's personal data
      description: |
        Removes its buyer, reference, payment reference, identities and reasons, from its past events too.
        Its cart, its times and the counts stay, and limits forget it. It never stores text again. Its token
        can still refund it. Erasing again changes nothing.
      security: [adminKey: []]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [force]
              properties:
                force: {type: boolean, const: true}
            example: {force: true}
      responses:
        '200': {$ref: '#/components/responses/Purchase'}
        '404': {$ref: '#/components/responses/NoPurchase'}
        '409':
          description: '`purchase-waiting`, `purchase-held`, with `purchase`. Cancel it first.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/blocks:
    parameters:
      - $ref: '#/components/parameters/sale'
    post:
      operationId: blockBuyers
      tags: [Purchases]
      summary: Block buyers and identities, or lift their blocks
      description: |
        Cancels their waiting and held purchases with the cause `blocked`. Their later purchases, reacquires
        and exchanges are `buyer-blocked`. Confirmed purchases stay. A block keeps nothing but a hash.
        Safe to repeat.
      security: [adminKey: []]
      parameters:
        - name: dryRun
          in: query
          description: Only count what it would cancel.
          schema: {type: boolean, default: false}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                buyers: {type: array, maxItems: 1000, items: {$ref: '#/components/schemas/Text'}}
                identities: {type: array, maxItems: 1000, items: {type: string, minLength: 1, maxLength: 255}}
                blocked: {type: boolean, description: 'By default true. False lifts the blocks, and restores no place.'}
                reason: {$ref: '#/components/schemas/OptionalText', description: It is stored with the purchases that this cancels.}
            example: {buyers: [b-17], identities: ['card:fp_8d2'], blocked: true, reason: bot}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                required: [cancelled]
                properties:
                  cancelled: {$ref: '#/components/schemas/Count', description: How many purchases it cancelled.}
        '404': {$ref: '#/components/responses/NoSale'}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/purchases/{id}/events:
    parameters:
      - $ref: '#/components/parameters/sale'
      - $ref: '#/components/parameters/purchase'
    get:
      operationId: listPurchaseEvents
      tags: [Feed]
      summary: Read one purchase's history
      security: [readerKey: [], supportKey: [], adminKey: []]
      responses:
        '200':
          description: Its events, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [events]
                properties:
                  events: {type: array, items: {$ref: '#/components/schemas/PurchaseEvent'}}
        '404': {$ref: '#/components/responses/NoPurchase'}
        '409': {$ref: '#/components/responses/SaleReplaced'}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/purchases:
    get:
      operationId: searchPurchases
      tags: [Purchases]
      summary: Search all sales
      description: Newest sale first, and without tokens.
      security: [readerKey: [], supportKey: [], adminKey: []]
      parameters:
        - name: q
          in: query
          required: true
          description: A whole id, buyer, reference, payment reference or identity, compared as identities are.
          schema: {type: string}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/PurchasePage'}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/events:
    parameters:
      - $ref: '#/components/parameters/sale'
    get:
      operationId: listEvents
      tags: [Feed]
      summary: Read or wait for a sale's events
      description: |
        Every change has one event, and replaying them rebuilds the counts. Nothing is trimmed until
        the sale is deleted. A page may be shorter than `limit`; only an empty one means that you
        have caught up.
      security: [readerKey: [], supportKey: [], adminKey: []]
      parameters:
        - name: after
          in: query
          description: The last `seq` that you have.
          schema: {type: integer, format: int64, minimum: 0, default: 0}
        - name: limit
          in: query
          schema: {type: integer, minimum: 1, maximum: 1000, default: 1000}
        - name: waitSeconds
          in: query
          description: How long to wait for the first event.
          schema: {type: integer, minimum: 0, maximum: 30, default: 0}
        - name: saleCreatedAt
          in: query
          description: From an earlier answer, to notice a sale that was deleted and created again.
          schema: {type: string, format: date-time}
      responses:
        '200':
          description: The events that follow `after`, in order.
          content:
            application/json:
              schema:
                type: object
                required: [saleCreatedAt, events]
                properties:
                  saleCreatedAt: {$ref: '#/components/schemas/Time'}
                  events: {type: array, items: {$ref: '#/components/schemas/Event'}}
        '404': {$ref: '#/components/responses/NoSale'}
        '409': {$ref: '#/components/responses/SaleReplaced'}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/audit:
    parameters:
      - $ref: '#/components/parameters/sale'
    get:
      operationId: auditSale
      tags: [Feed]
      summary: Recount the feed, and compare it with the live counters
      description: Correct while the sale is running. It takes time in proportion to the feed, beyond the request timeout.
      security: [readerKey: [], supportKey: [], adminKey: []]
      parameters:
        - name: deep
          in: query
          description: Also check records, limits, places in the queue and deadlines against the feed. It takes 40 bytes of the instance's heap for each purchase, and answers 503 if deep audits would take more than a third of it.
          schema: {type: boolean, default: false}
      responses:
        '200':
          description: The result.
          content: {application/json: {schema: {$ref: '#/components/schemas/Audit'}}}
        '404': {$ref: '#/components/responses/NoSale'}
        '409': {$ref: '#/components/responses/SaleReplaced'}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/sales/{sale}/copy:
    parameters:
      - $ref: '#/components/parameters/sale'
    get:
      operationId: getCopyProgress
      tags: [Feed]
      summary: How far sinks have copied the sale
      description: Ask before you delete a sale. Events after `copiedSeq` are in no database, and go with it.
      security: [readerKey: [], supportKey: [], adminKey: []]
      responses:
        '200':
          description: The two positions in the feed.
          content:
            application/json:
              schema:
                type: object
                required: [seq, copiedSeq]
                properties:
                  seq: {type: integer, description: The sale's latest event.}
                  copiedSeq: {type: integer, description: 'The last event that any sink has reported copying, or 0. Webhooks do not count.'}
        '404': {$ref: '#/components/responses/NoSale'}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/me:
    get:
      operationId: getMe
      tags: [Staff]
      summary: Whose key this is
      security: [shopKey: [], readerKey: [], supportKey: [], adminKey: []]
      responses:
        '200':
          description: The key's name, role and prefixes.
          content:
            application/json:
              schema:
                type: object
                required: [name, role, prefixes]
                properties:
                  name: {type: string}
                  role: {type: string, enum: [shop, reader, support, admin]}
                  prefixes:
                    type: array
                    items: {type: string}
                    description: >-
                      The key sees only the sales and locks whose ids begin with one of these. Any
                      other is 403, and is left out of listings and searches. Empty for a key that
                      sees everything.
        default: {$ref: '#/components/responses/AnyProblem'}

  /join/{sale}:
    parameters:
      - $ref: '#/components/parameters/sale'
    get:
      operationId: getPublicSale
      tags: [Waiting]
      summary: What a sale with `publicJoin` offers
      description: Any origin may read it, and a CDN may cache it for a second. The query is ignored.
      security: []
      responses:
        '200':
          description: The sale, as it was up to a second ago.
          content: {application/json: {schema: {$ref: '#/components/schemas/PublicSale'}}}
        '404':
          description: '`sale-not-found`: there is no such sale, or it lacks `publicJoin`.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}
    post:
      operationId: joinQueue
      tags: [Waiting]
      summary: Join the queue from a browser, with a pass
      description: |
        Any origin may call it. Send the JSON as `text/plain`, since it answers no preflight.
        It is safe to repeat: a buyer has one purchase at a time. A plain form gets a page in place of any problem.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [pass, items]
              properties:
                pass: {$ref: '#/components/schemas/Pass'}
                items: {$ref: '#/components/schemas/Cart', maxItems: 10}
                alternatives: {$ref: '#/components/schemas/Alternatives'}
            example: {pass: header.claims.signature, items: [{sku: shoe}]}
          application/x-www-form-urlencoded:
            schema:
              type: object
              additionalProperties: false
              required: [pass, sku]
              properties:
                pass: {$ref: '#/components/schemas/Pass'}
                sku: {$ref: '#/components/schemas/Text'}
                quantity: {type: integer, minimum: 1, maximum: 1000000, description: By default 1.}
      responses:
        '202':
          description: It waits.
          content: {application/json: {schema: {$ref: '#/components/schemas/Joined'}}}
        '201':
          description: It was served at once.
          content: {application/json: {schema: {$ref: '#/components/schemas/Joined'}}}
        '200':
          description: The buyer already has a waiting, held or confirmed purchase, whatever cart they sent now.
          content: {application/json: {schema: {$ref: '#/components/schemas/Joined'}}}
        '303':
          description: For a plain form, on to the waiting page.
        '400':
          description: '`invalid-request`: `detail` names the field and the cause.'
          content:
            application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
            text/html: {schema: {type: string}}
        '401':
          description: '`invalid-pass`: `detail` says why.'
          content:
            application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
            text/html: {schema: {type: string}}
        '404':
          description: '`sale-not-found`: there is no such sale, or it lacks `publicJoin`.'
          content:
            application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
            text/html: {schema: {type: string}}
        '409':
          description: '`sale-closed`, `queue-closed`, `buyer-blocked`, `limit-exceeded`, `already-waiting`: as for any purchase that may wait.'
          content:
            application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
            text/html: {schema: {type: string}}
        '422':
          description: '`unknown-sku`, with `sku`.'
          content:
            application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
            text/html: {schema: {type: string}}
        '429':
          description: '`too-many-purchases`: the buyer has had ten purchases in this sale.'
          content:
            application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
            text/html: {schema: {type: string}}
        '503':
          description: '`overloaded`, `unavailable`: nothing was done. Try again after `Retry-After`.'
          content:
            application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}
            text/html: {schema: {type: string}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /wait/worker.js:
    get:
      operationId: waitWorker
      tags: [Waiting]
      summary: The waiting page's service worker
      description: Android shows a notification only through one.
      security: []
      responses:
        '200':
          description: The script.
          content: {text/javascript: {schema: {type: string}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /wait/{ticket}:
    parameters:
      - $ref: '#/components/parameters/ticket'
    get:
      operationId: waitPage
      tags: [Waiting]
      summary: The waiting page
      security: []
      responses:
        '200':
          description: The page, in the language that `Accept-Language` asks for.
          content: {text/html: {schema: {type: string}}}
        '404':
          description: A page that says that the link is unknown.
          content: {text/html: {schema: {type: string}}}
        default:
          description: A page that asks for patience, and tries again.
          content: {text/html: {schema: {type: string}}}

  /wait/{ticket}/status:
    parameters:
      - $ref: '#/components/parameters/ticket'
    get:
      operationId: waitStatus
      tags: [Waiting]
      summary: Where a ticket stands
      description: Any origin may read it, so that a shop can show a page of its own.
      security: []
      responses:
        '200':
          description: Where it stands.
          content: {application/json: {schema: {$ref: '#/components/schemas/WaitStatus'}}}
        '404': {$ref: '#/components/responses/NoTicket'}
        default: {$ref: '#/components/responses/AnyProblem'}

  /wait/{ticket}/leave:
    parameters:
      - $ref: '#/components/parameters/ticket'
    post:
      operationId: waitLeave
      tags: [Waiting]
      summary: Leave the queue
      security: []
      responses:
        '200':
          description: It has left.
          content: {application/json: {schema: {$ref: '#/components/schemas/WaitStatus'}}}
        '303':
          description: For a browser's form, back to the page.
        '404': {$ref: '#/components/responses/NoTicket'}
        '409':
          description: '`purchase-held`, `purchase-confirmed`, `purchase-cancelled`, `purchase-expired`, `purchase-refunded`: it does not wait.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/locks/{name}:
    parameters:
      - $ref: '#/components/parameters/lock'
    get:
      operationId: getLock
      tags: [Locks]
      summary: See whether a lock is held
      security: [shopKey: [], adminKey: []]
      responses:
        '200':
          description: The lock, without its token.
          content:
            application/json:
              schema:
                type: object
                required: [name, held, fence, validMillis]
                properties:
                  name: {type: string}
                  held: {type: boolean}
                  fence: {type: [integer, 'null'], format: int64, description: Null when it is free.}
                  validMillis: {type: integer, minimum: 0}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/locks/{name}/acquire:
    parameters:
      - $ref: '#/components/parameters/lock'
    post:
      operationId: acquireLock
      tags: [Locks]
      summary: Take a lock, or wait for it
      description: Sent again with the holder's token, it answers the same grant, not renewed.
      security: [shopKey: [], adminKey: []]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                token:
                  $ref: '#/components/schemas/OptionalText'
                  description: A new random one makes a retry safe. Without it, the service makes one.
                ttlMillis: {$ref: '#/components/schemas/TtlMillis', default: 10000}
                waitMillis: {type: integer, minimum: 0, maximum: 60000, default: 0}
            example: {ttlMillis: 30000, waitMillis: 5000}
      responses:
        '200': {$ref: '#/components/responses/Grant'}
        '409':
          description: '`lock-held`: another token holds it.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/locks/{name}/renew:
    parameters:
      - $ref: '#/components/parameters/lock'
    post:
      operationId: renewLock
      tags: [Locks]
      summary: Set the time that a held lock has left
      security: [shopKey: [], adminKey: []]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [token, ttlMillis]
              properties:
                token: {$ref: '#/components/schemas/Text'}
                ttlMillis: {$ref: '#/components/schemas/TtlMillis'}
            example: {token: c2f1Hq8dK0sVn4WbE7uJxA, ttlMillis: 30000}
      responses:
        '200': {$ref: '#/components/responses/Grant'}
        '409':
          description: '`lock-lost`: this token no longer holds it.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /v1/locks/{name}/release:
    parameters:
      - $ref: '#/components/parameters/lock'
    post:
      operationId: releaseLock
      tags: [Locks]
      summary: Give a lock back
      security: [shopKey: [], adminKey: []]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [token]
              properties:
                token: {$ref: '#/components/schemas/Text'}
            example: {token: c2f1Hq8dK0sVn4WbE7uJxA}
      responses:
        '200':
          description: This token does not hold the lock now.
          content:
            application/json:
              schema:
                type: object
                required: [released]
                properties:
                  released: {type: boolean, description: False if the token did not hold it.}
        default: {$ref: '#/components/responses/AnyProblem'}

  /livez:
    get:
      operationId: livez
      tags: [Operations]
      summary: Whether the process answers
      security: []
      responses:
        '200': {$ref: '#/components/responses/Healthy'}
        default: {$ref: '#/components/responses/AnyProblem'}

  /readyz:
    get:
      operationId: readyz
      tags: [Operations]
      summary: Whether to send this instance traffic
      description: It does not fail in a later outage of Redis, which would take every instance out at once.
      security: []
      responses:
        '200': {$ref: '#/components/responses/Healthy'}
        '503':
          description: '`unavailable`: Redis has not yet answered, or the instance is stopping.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /metrics:
    get:
      operationId: metrics
      tags: [Operations]
      summary: Metrics for Prometheus
      description: It needs no key on the management port.
      security: [adminKey: []]
      responses:
        '200':
          description: Stockade's own names start with `stockade_`.
          content: {text/plain: {schema: {type: string}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /openapi.yaml:
    get:
      operationId: openapi
      tags: [Pages]
      summary: This description
      security: []
      responses:
        '200':
          description: OpenAPI 3.1.
          content: {application/yaml: {schema: {type: string}}}
        default: {$ref: '#/components/responses/AnyProblem'}

  /docs:
    get:
      operationId: docs
      tags: [Pages]
      summary: This description, in Swagger UI
      security: []
      responses:
        '200': {$ref: '#/components/responses/File'}
        default: {$ref: '#/components/responses/AnyProblem'}

  /docs/{file}:
    get:
      operationId: docsFile
      tags: [Pages]
      summary: A file that Swagger UI loads
      security: []
      parameters:
        - $ref: '#/components/parameters/file'
      responses:
        '200': {$ref: '#/components/responses/File'}
        default: {$ref: '#/components/responses/AnyProblem'}

  /console:
    get:
      operationId: console
      tags: [Pages]
      summary: The console
      security: []
      responses:
        '200': {$ref: '#/components/responses/File'}
        default: {$ref: '#/components/responses/AnyProblem'}

  /console/{file}:
    get:
      operationId: consoleFile
      tags: [Pages]
      summary: A file that the console loads
      security: []
      parameters:
        - $ref: '#/components/parameters/file'
      responses:
        '200': {$ref: '#/components/responses/File'}
        default: {$ref: '#/components/responses/AnyProblem'}

webhooks:
  event:
    post:
      operationId: receiveEvent
      summary: An event, as `stockade webhooks` posts it to your endpoint
      description: It is signed as Standard Webhooks describes, and delivered at least once.
      security: []
      parameters:
        - {name: webhook-id, in: header, required: true, schema: {type: string}, description: The same in every attempt.}
        - {name: webhook-timestamp, in: header, required: true, schema: {type: integer}, description: The attempt's time in epoch seconds.}
        - {name: webhook-signature, in: header, required: true, schema: {type: string}, description: One signature for each secret.}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Webhook'}
      responses:
        2XX:
          description: The event is delivered.
        default:
          description: |
            It is tried again, and set aside if it keeps being refused. 429, 502, 504 and `Retry-After`,
            in seconds or as a date, slow down all requests.

components:
  securitySchemes:
    shopKey:
      type: http
      scheme: bearer
      description: One of `--shop-keys`, or a named key with the role `shop`. With no keys set, every route is open, on loopback only.
    readerKey:
      type: http
      scheme: bearer
      description: A named key, from `--keys` or `--keys-file`, with the role `reader`. It changes nothing and sees no token.
    supportKey:
      type: http
      scheme: bearer
      description: A named key with the role `support`. It reads, and can cancel, extend and refund with `force`.
    adminKey:
      type: http
      scheme: bearer
      description: One of `--admin-keys`, or a named key with the role `admin`. It can do all that the others can.

  parameters:
    sale:
      name: sale
      in: path
      required: true
      schema: {$ref: '#/components/schemas/SaleId'}
      example: drop
    purchase:
      name: id
      in: path
      required: true
      description: The purchase's id.
      schema: {type: string}
    ticket:
      name: ticket
      in: path
      required: true
      description: What follows `/wait/` in a `waitUrl`.
      schema: {type: string}
    lock:
      name: name
      in: path
      required: true
      schema: {type: string, minLength: 1, maxLength: 255}
      example: payouts
    file:
      name: file
      in: path
      required: true
      description: It may include folders.
      schema: {type: string}
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: Makes the request safe to send again. 1 to 255 characters, bare or in double quotes.
      schema: {type: string, minLength: 1}
    cursor:
      name: cursor
      in: query
      description: The `next` of the page before.
      schema: {type: string}
    limit:
      name: limit
      in: query
      schema: {type: integer, minimum: 1, maximum: 1000, default: 100}

  headers:
    Retry-After:
      description: Seconds until trying again makes sense.
      schema: {type: integer}

  responses:
    Sale:
      description: The sale, with its live counts.
      content: {application/json: {schema: {$ref: '#/components/schemas/Sale'}}}
    Purchase:
      description: The purchase, without its token.
      content: {application/json: {schema: {$ref: '#/components/schemas/PlacedPurchase'}}}
    Grant:
      description: This token holds the lock.
      content:
        application/json:
          schema:
            type: object
            required: [name, token, fence, validMillis]
            properties:
              name: {type: string}
              token: {type: string}
              fence: {type: integer, format: int64, description: Larger with every new grant of this name.}
              validMillis: {type: integer, minimum: 0, description: Count it from when you sent the request.}
    Healthy:
      description: It is well.
      content:
        application/json:
          schema:
            type: object
            required: [status]
            properties:
              status: {type: string, const: ok}
    File:
      description: The file.
      content:
        text/html: {schema: {type: string}}
        text/javascript: {schema: {type: string}}
        text/css: {schema: {type: string}}
        image/svg+xml: {schema: {type: string}}
    NoSale:
      description: '`sale-not-found`.'
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    NoPurchase:
      description: '`sale-not-found`, `purchase-not-found`.'
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    NoTicket:
      description: '`ticket-not-found`.'
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    SaleReplaced:
      description: '`sale-replaced`: the sale has been deleted and created again.'
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    WrongToken:
      description: |
        - `wrong-token`, which comes before any 409.
        - `forbidden`: only an admin or support key may send `force`, and a support key must.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    AnyProblem:
      description: |
        | Status | `code` | When |
        |---|---|---|
        | 400 | `invalid-request` | `detail` names the field and the cause. |
        | 401 | `unauthorized` | No key, or a wrong one. |
        | 403 | `forbidden` | The wrong kind of key, or a sale or lock outside its prefixes; or, with no keys set, a foreign `Host` or `Origin`. |
        | 404 | `not-found` | No such route or file. |
        | 405 | `method-not-allowed` | The route takes only the methods in `Allow`. |
        | 408 | `request-timeout` | The body did not arrive in time. Nothing was done. |
        | 413 | `too-large` | The body is over 128 KiB, 64 KiB for a public join, 1 MiB for a batch, or 4 MiB for a sale's items. |
        | 414 | `too-large` | The path and query are too long. |
        | 431 | `too-large` | The headers are too long. |
        | 500 | `internal-error` | It may have been done. The log has the cause. |
        | 503 | `overloaded`, `unavailable` | Nothing was done. Try again after `Retry-After`. |
        | 504 | `outcome-unknown` | It may have been done, or may yet be. Send it again with the same key. |
      headers:
        Retry-After: {$ref: '#/components/headers/Retry-After'}
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

  schemas:
    SaleId:
      type: string
      pattern: '^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$'
    Text:
      type: string
      minLength: 1
      maxLength: 255
      description: Any script, without control characters, compared exactly. In a request, a whole number counts as its digits.
    OptionalText:
      type: [string, 'null']
      minLength: 1
      maxLength: 255
    Time:
      type: string
      format: date-time
    OptionalTime:
      type: [string, 'null']
      format: date-time
    Count:
      type: integer
      format: int64
      minimum: 0
    Limit:
      type: [integer, 'null']
      format: int64
      minimum: 1
      maximum: 1000000000000
      description: The most units that one buyer, or one identity, may have waiting, held and confirmed. Null for no limit.
    HoldSeconds:
      type: integer
      minimum: 0
      maximum: 2592000
    TtlMillis:
      type: integer
      minimum: 100
      maximum: 3600000
    Token:
      type: string
      description: The purchase's secret. Required, unless `force` is true.
    Force:
      type: boolean
      description: With an admin or support key, true stands in place of `token`.
    Status:
      type: string
      enum: [waiting, held, confirmed, cancelled, expired, refunded]
      description: A hold is expired from the instant of its deadline.
    Next:
      type: [string, 'null']
      description: The cursor of the next page. A page may be short or empty; only null means the end.
    Warnings:
      type: array
      description: Sentences for a person, about what may not be what they meant. Absent if there are none.
      items: {type: string}
    SaleState:
      type: string
      enum: [closed, paused, scheduled, open]
      description: The first of these that the present rules make true.
    Lines:
      type: array
      items:
        type: object
        required: [sku, quantity]
        properties:
          sku: {$ref: '#/components/schemas/Text'}
          quantity: {type: integer, minimum: 1}
    ItemName:
      type: [string, 'null']
      minLength: 1
      maxLength: 200
      description: What buyers and staff see in place of the SKU. In a request, a whole number counts as its digits.
    ItemPaused:
      type: [boolean, 'null']
      description: Nobody gets this item, or one that uses it. Those who wait keep their places, and holds can be confirmed.
    CapacityOnly:
      type: [boolean, 'null']
      description: It exists only to be used by other items. A cart that names it is `unknown-sku`.
    Cause:
      type: [string, 'null']
      enum: [left, shop, staff, blocked, queue-ended, null]
      description: Why it was cancelled. `left` is by the ticket, `shop` by the token, and `staff` by `force`. Null for a cancellation from an earlier release.

    RuleSettings:
      type: object
      properties:
        paused: {type: [boolean, 'null'], description: By default false.}
        opensAt: {$ref: '#/components/schemas/OptionalTime', description: With an offset. By default it is open now.}
        closesAt: {$ref: '#/components/schemas/OptionalTime', description: With an offset. By default it never closes.}
        limitPerBuyer: {$ref: '#/components/schemas/Limit'}
        holdSeconds:
          type: [integer, 'null']
          minimum: 0
          maximum: 2592000
          description: How long a new hold lasts, by default 600. With 0, purchases start confirmed.
        maxHoldSeconds:
          type: [integer, 'null']
          minimum: 0
          maximum: 2592000
          description: How far a hold can be extended. Never below `holdSeconds`, and by default three times that.
        presaleOpensAt:
          $ref: '#/components/schemas/OptionalTime'
          description: From then until `opensAt`, purchases with `presale` are served.
        deleteAfterSeconds:
          type: [integer, 'null']
          minimum: 0
          maximum: 315360000
          description: So long after `closesAt`, the sale is deleted as soon as a `DELETE` without `force` would succeed.
        queue: {$ref: '#/components/schemas/QueueSettings'}
    QueueSettings:
      type: [object, 'null']
      description: |
        `{}` is enough to give a sale a queue. In a change, a field that is not named stays, a null
        field goes back to its default, and null in place of the whole removes the queue.
      additionalProperties: false
      properties:
        turnSeconds:
          type: [integer, 'null']
          minimum: 0
          maximum: 2592000
          description: How long a turn's hold lasts, by default `holdSeconds`, and at most `maxHoldSeconds`. With 0, a turn is confirmed at once.
        maxHeld:
          type: [integer, 'null']
          format: int64
          minimum: 1
          description: No turn starts while this many cart units, or more, are held.
        title: {$ref: '#/components/schemas/OptionalText', description: For the waiting page.}
        checkoutUrl: {type: [string, 'null'], description: An `http` or `https` URL. The waiting page sends buyers there at their turn.}
        joinClosesAt: {$ref: '#/components/schemas/OptionalTime', description: 'From then on, a request that would have to wait is `queue-closed`.'}
        endsAt:
          $ref: '#/components/schemas/OptionalTime'
          description: From then on no turn starts, nobody joins, and all who wait are cancelled. Plain purchases are then served as if there were no queue.
        publicJoin: {type: [boolean, 'null'], description: Browsers may join on the public port. The sale must have a `limitPerBuyer`.}
        shopUrl: {type: [string, 'null'], description: An `http` or `https` URL. The waiting page's way back to the shop.}
        logoUrl: {type: [string, 'null'], description: An `https` image for the waiting page.}
        accent: {type: [string, 'null'], pattern: '^#[0-9a-fA-F]{6}$', description: The waiting page's colour.}
        message: {type: [string, 'null'], minLength: 1, maxLength: 500, description: Plain text for those who wait.}
    UseSettings:
      type: array
      maxItems: 10
      description: The items of which each unit of this one also takes some. They use none themselves. Fixed when the item is created.
      items: {$ref: '#/components/schemas/CartLine'}
    SaleDefinition:
      type: object
      allOf: [$ref: '#/components/schemas/RuleSettings']
      unevaluatedProperties: false
      required: [items]
      properties:
        limitCountsRefunded: {type: [boolean, 'null'], description: Refunded units still count towards limits. It cannot be changed later.}
        items:
          type: array
          minItems: 1
          maxItems: 10000
          items:
            type: object
            additionalProperties: false
            required: [sku, stock]
            properties:
              sku: {$ref: '#/components/schemas/Text'}
              stock: {type: integer, format: int64, minimum: 0, maximum: 1000000000000}
              limitPerBuyer: {$ref: '#/components/schemas/Limit'}
              uses: {$ref: '#/components/schemas/UseSettings'}
              name: {$ref: '#/components/schemas/ItemName'}
              paused: {$ref: '#/components/schemas/ItemPaused'}
              capacityOnly: {$ref: '#/components/schemas/CapacityOnly'}
    SaleChange:
      type: object
      allOf: [$ref: '#/components/schemas/RuleSettings']
      unevaluatedProperties: false
      properties:
        items:
          type: array
          minItems: 1
          maxItems: 10000
          items:
            type: object
            additionalProperties: false
            description: It names at least one field besides `sku`. The others stay.
            required: [sku]
            properties:
              sku: {$ref: '#/components/schemas/Text'}
              limitPerBuyer: {$ref: '#/components/schemas/Limit'}
              name: {$ref: '#/components/schemas/ItemName'}
              paused: {$ref: '#/components/schemas/ItemPaused'}
              capacityOnly: {$ref: '#/components/schemas/CapacityOnly'}
    StockChange:
      type: object
      additionalProperties: false
      required: [items]
      properties:
        items:
          type: array
          minItems: 1
          maxItems: 10000
          items:
            type: object
            additionalProperties: false
            required: [sku, delta]
            properties:
              sku: {$ref: '#/components/schemas/Text'}
              delta: {type: integer, format: int64, minimum: -1000000000000, maximum: 1000000000000}
              create: {type: boolean, description: True adds the item if the sale lacks it.}
              createOnly: {type: boolean, description: 'True adds the item, and refuses if the sale has it.'}
              uses: {$ref: '#/components/schemas/UseSettings'}
              limitPerBuyer: {$ref: '#/components/schemas/Limit', description: 'For an item that this line creates, as are the next three.'}
              name: {$ref: '#/components/schemas/ItemName'}
              paused: {$ref: '#/components/schemas/ItemPaused'}
              capacityOnly: {$ref: '#/components/schemas/CapacityOnly'}
        reason: {$ref: '#/components/schemas/OptionalText'}
    Cart:
      type: array
      minItems: 1
      maxItems: 100
      description: Lines with the same SKU add up.
      items: {$ref: '#/components/schemas/CartLine'}
    CartLine:
      type: object
      additionalProperties: false
      required: [sku]
      properties:
        sku: {$ref: '#/components/schemas/Text'}
        quantity: {type: integer, minimum: 1, maximum: 1000000, description: By default 1.}
    Alternatives:
      type: array
      maxItems: 3
      description: Further carts of up to 10 lines, in order of preference. A turn gives the first cart that fits.
      items: {$ref: '#/components/schemas/Cart'}
    LateIdentities:
      type: array
      maxItems: 5
      description: Identities to add to the purchase, such as a card that is known only at payment. It can have five in all.
      items: {type: string, minLength: 1, maxLength: 255}
    Order:
      type: object
      additionalProperties: false
      required: [items]
      properties:
        buyer: {$ref: '#/components/schemas/OptionalText', description: 'Required where a limit applies, and to wait.'}
        items: {$ref: '#/components/schemas/Cart'}
        reference: {$ref: '#/components/schemas/OptionalText', description: The shop's own text. It never changes.}
        wait: {type: boolean, description: Join the queue if the cart cannot be had now. It needs a buyer and at most 10 lines.}
        weight: {type: integer, minimum: 1, maximum: 20, description: 'Only with `wait`. The buyer gets this many lots, and the lowest counts. By default 1.'}
        alternatives: {$ref: '#/components/schemas/Alternatives', description: Only with `wait`.}
        presale: {type: boolean, description: Serve it from `presaleOpensAt` on. Outside the presale it is ignored.}
        identities:
          type: array
          maxItems: 5
          description: |
            Texts such as `card:fp_8d2`. Every limit applies to each as it does to the buyer. They are
            compared without regard to case, white space, invisible characters or Unicode form, stored as hashes, and never shown.
          items: {type: string, minLength: 1, maxLength: 255}

    Rules:
      type: object
      required: [paused, opensAt, closesAt, limitPerBuyer, holdSeconds, maxHoldSeconds, presaleOpensAt, limitCountsRefunded, deleteAfterSeconds, pausedBy]
      properties:
        paused: {type: boolean}
        opensAt: {$ref: '#/components/schemas/OptionalTime'}
        closesAt: {$ref: '#/components/schemas/OptionalTime'}
        limitPerBuyer: {$ref: '#/components/schemas/Limit'}
        holdSeconds: {$ref: '#/components/schemas/HoldSeconds'}
        maxHoldSeconds: {$ref: '#/components/schemas/HoldSeconds'}
        presaleOpensAt: {$ref: '#/components/schemas/OptionalTime'}
        limitCountsRefunded: {type: boolean}
        deleteAfterSeconds: {type: [integer, 'null']}
        pausedBy:
          type: [string, 'null']
          enum: [data-loss, null]
          description: '`data-loss` if Stockade paused the sale because Redis lost acknowledged changes. Resuming the sale clears it.'
    QueueRules:
      type: [object, 'null']
      description: Null for a sale without a queue.
      required: [turnSeconds, maxHeld, title, checkoutUrl, joinClosesAt, endsAt, publicJoin, shopUrl, logoUrl, accent, message, commitment]
      properties:
        turnSeconds: {$ref: '#/components/schemas/HoldSeconds', description: It follows `holdSeconds` until it is set.}
        maxHeld: {type: [integer, 'null'], format: int64}
        title: {$ref: '#/components/schemas/OptionalText'}
        checkoutUrl: {type: [string, 'null']}
        joinClosesAt: {$ref: '#/components/schemas/OptionalTime'}
        endsAt: {$ref: '#/components/schemas/OptionalTime'}
        publicJoin: {type: boolean}
        shopUrl: {type: [string, 'null']}
        logoUrl: {type: [string, 'null']}
        accent: {type: [string, 'null']}
        message: {type: [string, 'null']}
        commitment: {type: [string, 'null'], description: The SHA-256 of the latest draw's seed in hex. Null only in a dry run.}
    Queue:
      type: [object, 'null']
      allOf: [$ref: '#/components/schemas/QueueRules']
      required: [waiting, joined, turns, seed, drawnAt]
      properties:
        waiting: {$ref: '#/components/schemas/Count', description: How many purchases wait.}
        joined: {$ref: '#/components/schemas/Count', description: How many purchases have ever waited.}
        turns: {$ref: '#/components/schemas/Count', description: How many turns it has given.}
        seed: {type: [string, 'null'], description: Null until the latest draw. A buyer's lot is the first 12 hex digits of the SHA-1 of `seed:buyer`.}
        drawnAt: {$ref: '#/components/schemas/OptionalTime'}
    Counts:
      type: object
      required: [stock, available, held, sold]
      properties:
        stock: {$ref: '#/components/schemas/Count'}
        available: {$ref: '#/components/schemas/Count'}
        held: {$ref: '#/components/schemas/Count'}
        sold: {$ref: '#/components/schemas/Count'}
    SaleSummary:
      type: object
      allOf: [$ref: '#/components/schemas/Rules']
      required: [id, state, createdAt, seq, now, queue, totals, soldOut, units, purchases]
      properties:
        id: {$ref: '#/components/schemas/SaleId'}
        state: {$ref: '#/components/schemas/SaleState'}
        createdAt: {$ref: '#/components/schemas/Time'}
        seq: {$ref: '#/components/schemas/Count', description: The last event that the counts include.}
        now: {$ref: '#/components/schemas/Time', description: Redis's clock when the counts were read.}
        queue: {$ref: '#/components/schemas/Queue'}
        totals:
          type: object
          description: Over all items, whichever of them are shown.
          allOf: [$ref: '#/components/schemas/Counts']
          required: [items]
          properties:
            items: {type: integer, description: How many SKUs.}
        soldOut: {type: boolean, description: Every item that can be in a cart is sold out.}
        units:
          type: object
          description: As carts count them, so a ticket that uses a floor counts once.
          required: [held, sold]
          properties:
            held: {$ref: '#/components/schemas/Count'}
            sold: {$ref: '#/components/schemas/Count'}
        purchases:
          type: object
          description: How many have each status now.
          required: [waiting, held, confirmed, cancelled, expired, refunded]
          properties:
            waiting: {$ref: '#/components/schemas/Count'}
            held: {$ref: '#/components/schemas/Count'}
            confirmed: {$ref: '#/components/schemas/Count'}
            cancelled: {$ref: '#/components/schemas/Count'}
            expired: {$ref: '#/components/schemas/Count'}
            refunded: {$ref: '#/components/schemas/Count'}
    Sale:
      type: object
      allOf: [$ref: '#/components/schemas/SaleSummary']
      required: [items]
      properties:
        items:
          type: array
          items:
            type: object
            allOf: [$ref: '#/components/schemas/Counts']
            required: [sku, limitPerBuyer, wanted, obtainable, soldOut, uses, name, paused, capacityOnly]
            properties:
              sku: {$ref: '#/components/schemas/Text'}
              limitPerBuyer: {$ref: '#/components/schemas/Limit'}
              wanted: {$ref: '#/components/schemas/Count', description: The units that waiting purchases' first choices would take.}
              obtainable: {$ref: '#/components/schemas/Count', description: 'How many a buyer could take now, given the items that it uses.'}
              soldOut: {type: boolean, description: Nobody could get one even if every hold came back.}
              uses: {$ref: '#/components/schemas/Lines'}
              name: {$ref: '#/components/schemas/ItemName'}
              paused: {type: boolean}
              capacityOnly: {type: boolean}
    RestockedSale:
      type: object
      allOf: [$ref: '#/components/schemas/Sale']
      properties:
        warnings: {$ref: '#/components/schemas/Warnings'}
    Locations:
      type: object
      description: Only for a spreadsheet with a column of locations. Choose one with `where=<column>=<name>`.
      required: [column, names]
      properties:
        column: {type: string}
        names: {type: array, maxItems: 1000, items: {type: string}, description: Also those that `where` leaves out.}
    CreatedSale:
      type: object
      allOf: [$ref: '#/components/schemas/Sale']
      properties:
        warnings: {$ref: '#/components/schemas/Warnings'}
        headings: {type: array, items: {type: string}, description: Only for a spreadsheet. All of its headings.}
        locations: {$ref: '#/components/schemas/Locations'}
        columns:
          type: object
          description: Only for a spreadsheet. The heading that was taken for each, or null.
          required: [sku, stock, limit, uses, name]
          properties:
            sku: {type: [string, 'null']}
            stock: {type: [string, 'null']}
            limit: {type: [string, 'null']}
            uses: {type: [string, 'null']}
            name: {type: [string, 'null']}
        ignoredColumns: {type: array, items: {type: string}, description: Only for a spreadsheet.}
        skippedRows:
          type: array
          description: Only for a spreadsheet. The rows that sell nothing.
          items:
            type: object
            required: [row, reason]
            properties:
              row: {type: integer, minimum: 1}
              reason: {type: string}
        dryRun: {type: boolean, description: Only in a dry run.}
        exists: {type: boolean, description: Only in a dry run. Whether a sale has this id already.}

    Purchase:
      type: object
      required: [id, sale, status, buyer, reference, items, paymentReference, createdAt, updatedAt, heldAt, expiresAt, confirmedAt]
      properties:
        id: {type: string}
        sale: {$ref: '#/components/schemas/SaleId'}
        status: {$ref: '#/components/schemas/Status'}
        buyer: {$ref: '#/components/schemas/OptionalText'}
        reference: {$ref: '#/components/schemas/OptionalText'}
        items:
          type: array
          items:
            type: object
            required: [sku, quantity, refunded, restocked]
            properties:
              sku: {$ref: '#/components/schemas/Text'}
              quantity: {type: integer, minimum: 1}
              refunded: {type: integer, minimum: 0}
              restocked: {type: integer, minimum: 0, description: The refunded units that went back on sale.}
              remaining: {$ref: '#/components/schemas/Count', description: Only in a 201. What a buyer could still get of this item just after this purchase.}
        paymentReference: {$ref: '#/components/schemas/OptionalText'}
        createdAt: {$ref: '#/components/schemas/Time'}
        updatedAt: {$ref: '#/components/schemas/Time'}
        heldAt: {$ref: '#/components/schemas/OptionalTime', description: 'When it got its units. Null while it waits, or if it left without a turn.'}
        expiresAt: {$ref: '#/components/schemas/OptionalTime', description: The hold's deadline. Null while it waits and once it is confirmed.}
        confirmedAt: {$ref: '#/components/schemas/OptionalTime'}
        weight: {type: integer, minimum: 2, description: Only where it is above 1.}
        alternatives: {type: array, items: {$ref: '#/components/schemas/Lines'}, description: 'Its further carts, until it has got one.'}
        choice: {type: integer, minimum: 0, description: 'Only once a purchase with alternatives has got a cart. Which one `items` is, from 0 for its first.'}
        cause: {$ref: '#/components/schemas/Cause', description: Only when it is cancelled.}
        erased: {type: boolean, const: true, description: Only once its personal data is erased.}
    PlacedPurchase:
      type: object
      allOf: [$ref: '#/components/schemas/Purchase']
      properties:
        place: {$ref: '#/components/schemas/Place', description: Only while it waits.}
    RefundedPurchase:
      type: object
      allOf: [$ref: '#/components/schemas/Purchase']
      properties:
        warnings: {$ref: '#/components/schemas/Warnings'}
    Receipt:
      type: object
      allOf: [$ref: '#/components/schemas/PlacedPurchase']
      required: [token]
      properties:
        token: {type: string, description: The secret that every later action needs. Keep it on your server.}
        waitUrl:
          type: string
          description: The buyer's waiting page, in a sale with a queue. It is absolute with `--public-url`.
    BatchEntry:
      type: object
      additionalProperties: false
      required: [action]
      properties:
        action:
          type: string
          description: '`buy`, `read`, or the last word in the path of an action on a purchase, such as `confirm`.'
        id: {type: string, description: The purchase. Every action but `buy` needs it.}
        key: {type: [string, 'null'], description: 'The value of the `Idempotency-Key` header, bare or in double quotes.'}
        body: {type: object, additionalProperties: true, description: The body that the action's own route takes. `read` has none.}
    BatchResult:
      type: object
      required: [status, body]
      properties:
        status: {type: integer, description: The status that the action's own route would send.}
        body: {type: object, additionalProperties: true, description: 'The body that it would send: a purchase, or a problem.'}
        retryAfter: {type: integer, description: 'Seconds, where it would send `Retry-After`.'}
    PurchasePage:
      type: object
      required: [purchases, next]
      properties:
        purchases: {type: array, items: {$ref: '#/components/schemas/Purchase'}}
        next: {$ref: '#/components/schemas/Next'}
    Place:
      type: object
      description: With alternatives, that of the first cart that is not sold out.
      required: [ahead, left, soldOut, pollSeconds]
      properties:
        ahead:
          type: [integer, 'null']
          format: int64
          minimum: 0
          description: Waiting purchases before it that have the same item in any of their carts; for several items, the largest such number. Null before its draw.
        left: {$ref: '#/components/schemas/Count', description: What is available or held of its scarcest item.}
        soldOut: {type: boolean, description: Only a refund or a restock can help.}
        pollSeconds: {type: integer, minimum: 1, maximum: 30, description: When to ask again.}
    Pass:
      type: string
      maxLength: 8192
      description: |
        A JWT with `sub`, which becomes the buyer, and `exp`. Its optional claim `stockade` may have `sale`,
        `identities` and `weight`. The flags `--join-secret` and `--join-jwks` say who may sign it.
    PublicSale:
      type: object
      required: [title, saleState, opensAt, joinClosesAt, commitment, items]
      properties:
        title: {$ref: '#/components/schemas/OptionalText'}
        saleState: {$ref: '#/components/schemas/SaleState'}
        opensAt: {$ref: '#/components/schemas/OptionalTime'}
        joinClosesAt: {$ref: '#/components/schemas/OptionalTime'}
        commitment: {type: string, description: The SHA-256 of the seed of its latest draw.}
        items:
          type: array
          description: All but those that are `capacityOnly`.
          items:
            type: object
            required: [sku, name, soldOut]
            properties:
              sku: {$ref: '#/components/schemas/Text'}
              name: {$ref: '#/components/schemas/ItemName'}
              soldOut: {type: boolean}
    Joined:
      type: object
      required: [status, waitUrl]
      properties:
        status: {$ref: '#/components/schemas/Status'}
        waitUrl: {type: string, description: The buyer's waiting page. Only a path unless `--public-url` is set.}
    WaitStatus:
      type: object
      description: What a ticket shows. Never the buyer, a reference or the token.
      required: [status, title, saleState, opensAt, now, items, place, lot, expiresAt, checkoutUrl, shopUrl, logoUrl, accent, message, cause, draw]
      properties:
        status: {$ref: '#/components/schemas/Status'}
        title: {$ref: '#/components/schemas/OptionalText'}
        saleState: {$ref: '#/components/schemas/SaleState'}
        opensAt: {$ref: '#/components/schemas/OptionalTime'}
        now: {$ref: '#/components/schemas/Time'}
        items:
          type: array
          items:
            type: object
            required: [sku, name, quantity]
            properties:
              sku: {$ref: '#/components/schemas/Text'}
              name: {$ref: '#/components/schemas/ItemName'}
              quantity: {type: integer, minimum: 1}
        shopUrl: {type: [string, 'null']}
        logoUrl: {type: [string, 'null']}
        accent: {type: [string, 'null']}
        message: {type: [string, 'null']}
        cause: {$ref: '#/components/schemas/Cause'}
        draw:
          type: [object, 'null']
          description: The draw that this purchase is in. Null if it joined after a draw.
          required: [commitment, seed, weight]
          properties:
            commitment: {type: string}
            seed: {type: [string, 'null'], description: Null until it is revealed.}
            weight: {type: integer, minimum: 1}
        place:
          description: Null unless it waits.
          oneOf: [$ref: '#/components/schemas/Place', type: 'null']
        lot: {type: [string, 'null'], description: Null unless it was drawn.}
        expiresAt: {$ref: '#/components/schemas/OptionalTime'}
        checkoutUrl:
          type: [string, 'null']
          description: Null unless it is held or confirmed. It has `sale` and `purchase` added to its query.

    Event:
      oneOf:
        - $ref: '#/components/schemas/SaleEvent'
        - $ref: '#/components/schemas/StockEvent'
        - $ref: '#/components/schemas/DrawEvent'
        - $ref: '#/components/schemas/PurchaseEvent'
    Webhook:
      type: object
      required: [type, timestamp, data]
      properties:
        type: {type: string, description: The event's type.}
        timestamp: {$ref: '#/components/schemas/Time'}
        data:
          type: object
          allOf: [$ref: '#/components/schemas/Event']
          required: [saleId]
          properties:
            saleId: {type: string}
            itemsOmitted:
              type: boolean
              description: |
                True if the event is about the sale and would have been over 20,000 bytes. Its `items`
                list is then empty. The feed has the whole event.
    EventHead:
      type: object
      required: [seq, at]
      properties:
        seq: {type: integer, format: int64, minimum: 1, description: '1, 2, 3… in each sale, without gaps.'}
        at: {$ref: '#/components/schemas/Time'}
        actor: {type: string, description: The name of the admin or support key that caused it. Keys from `--admin-keys` are named `admin`.}
    SaleEvent:
      type: object
      allOf: [$ref: '#/components/schemas/EventHead']
      required: [type, sale]
      properties:
        type: {type: string, enum: [sale-created, sale-changed]}
        sale:
          type: object
          description: All the rules as they now stand.
          allOf: [$ref: '#/components/schemas/Rules']
          required: [queue, items]
          properties:
            queue: {$ref: '#/components/schemas/QueueRules'}
            items:
              type: array
              description: Every item of a new sale; after that, those that the change named, with the fields that it named.
              items:
                type: object
                required: [sku]
                properties:
                  sku: {$ref: '#/components/schemas/Text'}
                  stock: {$ref: '#/components/schemas/Count', description: Only in `sale-created`.}
                  limitPerBuyer: {$ref: '#/components/schemas/Limit'}
                  uses: {$ref: '#/components/schemas/Lines', description: Only in `sale-created`.}
                  name: {$ref: '#/components/schemas/ItemName', description: 'In `sale-created`, this and the next two only where they are set.'}
                  paused: {type: boolean}
                  capacityOnly: {type: boolean}
    StockEvent:
      type: object
      allOf: [$ref: '#/components/schemas/EventHead']
      required: [type, reason, items]
      properties:
        type: {type: string, enum: [stock-changed]}
        reason: {$ref: '#/components/schemas/OptionalText'}
        items:
          type: array
          items:
            type: object
            required: [sku, delta, created]
            properties:
              sku: {$ref: '#/components/schemas/Text'}
              delta: {type: integer, format: int64}
              created: {type: boolean}
              limitPerBuyer: {$ref: '#/components/schemas/Limit', description: Only for an item that it created.}
              uses: {$ref: '#/components/schemas/Lines', description: Only for an item that it created.}
              name: {$ref: '#/components/schemas/ItemName', description: 'This and the next two, only where it created the item with them.'}
              paused: {type: boolean}
              capacityOnly: {type: boolean}
    DrawEvent:
      type: object
      allOf: [$ref: '#/components/schemas/EventHead']
      required: [type, seed]
      properties:
        type: {type: string, enum: [queue-drawn]}
        seed: {type: string}
    PurchaseEvent:
      type: object
      allOf: [$ref: '#/components/schemas/EventHead']
      required: [type, previousStatus, reason, purchase]
      properties:
        type:
          type: string
          enum:
            - purchase-waiting
            - purchase-held
            - purchase-changed
            - purchase-extended
            - purchase-confirmed
            - purchase-payment-recorded
            - purchase-cancelled
            - purchase-expired
            - purchase-refunded
            - purchase-exchanged
            - purchase-erased
        previousStatus:
          type: [string, 'null']
          enum: [waiting, held, confirmed, cancelled, expired, refunded, null]
          description: Null for a new purchase.
        reason: {$ref: '#/components/schemas/OptionalText'}
        turn: {type: boolean, const: true, description: Only where it ended a wait with a turn.}
        presale: {type: boolean, const: true, description: Only for a purchase that the presale served.}
        previousItems: {$ref: '#/components/schemas/Lines', description: Only in `purchase-changed` and `purchase-exchanged`.}
        cause: {$ref: '#/components/schemas/Cause', description: Only in `purchase-cancelled`.}
        lot: {type: string, description: 'Only for an erased purchase that was drawn, once its draw is revealed.'}
        refund:
          type: object
          description: Only in `purchase-refunded`. What this one refund covered.
          required: [restock, items]
          properties:
            restock: {type: boolean}
            items: {$ref: '#/components/schemas/Lines'}
        purchase: {$ref: '#/components/schemas/Purchase'}
    Audit:
      type: object
      required: [consistent, seq, discrepancies]
      properties:
        consistent: {type: boolean}
        seq: {$ref: '#/components/schemas/Count', description: The last event that it recounted.}
        discrepancies:
          type: array
          items:
            type: object
            required: [sku, counter, recounted, live]
            properties:
              sku: {$ref: '#/components/schemas/OptionalText', description: Null for the sale's totals.}
              counter: {type: string, enum: [available, held, sold, wanted, waiters, waiting, joined, turns, units.held, units.sold, purchases.held, purchases.confirmed, purchases.cancelled, purchases.expired, purchases.refunded]}
              recounted: {type: integer, format: int64}
              live: {type: integer, format: int64}
        damage:
          type: array
          maxItems: 100
          description: Only in a deep audit, which stops looking when it has found 100.
          items:
            type: object
            required: [part, purchase, detail]
            properties:
              part: {type: string, enum: [feed, record, owner, place, deadline], description: 'An owner is a buyer or an identity, with what counts towards their limits.'}
              purchase: {$ref: '#/components/schemas/OptionalText', description: 'The id of a purchase that it concerns, if there is one.'}
              detail: {type: string, description: For people. Its wording may change.}

    Problem:
      type: object
      description: RFC 9457. Each response says which codes it has, and which of the optional fields they carry.
      required: [status, title, code, detail]
      properties:
        status: {type: integer}
        title: {type: string}
        code: {$ref: '#/components/schemas/ProblemCode'}
        detail: {type: string, description: For people. Its wording may change.}
        id: {type: string}
        sku: {$ref: '#/components/schemas/Text'}
        nearMatch: {$ref: '#/components/schemas/Text', description: 'A SKU of the sale that differs only in case, white space or Unicode form.'}
        limit: {type: integer, format: int64}
        identity: {type: integer, minimum: 0, description: The index in `identities` of the one that has reached the limit.}
        opensAt: {$ref: '#/components/schemas/Time'}
        items:
          type: array
          description: The lines that fell short.
          items:
            type: object
            required: [sku, requested, available, held]
            properties:
              sku: {$ref: '#/components/schemas/Text'}
              requested: {$ref: '#/components/schemas/Count'}
              available: {$ref: '#/components/schemas/Count'}
              held: {$ref: '#/components/schemas/Count'}
        headings: {type: array, items: {type: string}, description: 'Those of a refused spreadsheet, to choose its columns from.'}
        locations: {$ref: '#/components/schemas/Locations'}
        purchase: {$ref: '#/components/schemas/Purchase'}
    ProblemCode:
      type: string
      description: For programs. A later release may add more.
      enum:
        - invalid-request
        - unauthorized
        - forbidden
        - not-found
        - method-not-allowed
        - request-timeout
        - too-large
        - internal-error
        - overloaded
        - unavailable
        - outcome-unknown
        - idempotency-key-reused
        - sale-not-found
        - sale-exists
        - sale-in-use
        - sale-replaced
        - sale-closed
        - sale-paused
        - sale-not-open
        - unknown-sku
        - item-exists
        - insufficient-stock
        - buyer-required
        - buyer-blocked
        - item-paused
        - limit-exceeded
        - sold-out
        - all-held
        - no-queue
        - others-waiting
        - already-waiting
        - queue-closed
        - too-many-purchases
        - invalid-pass
        - ticket-not-found
        - purchase-not-found
        - wrong-token
        - refund-exceeded
        - refund-outdated
        - purchase-waiting
        - purchase-held
        - purchase-confirmed
        - purchase-cancelled
        - purchase-expired
        - purchase-refunded
        - purchase-erased
        - lock-held
        - lock-lost
