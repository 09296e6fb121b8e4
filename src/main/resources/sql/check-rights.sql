-- What a sink needs of the server and of its role, whether or not the schema and its tables exist.
SELECT current_setting('server_version_num')::integer / 10000 AS server_version,
  quote_ident(current_user) AS role,
  coalesce(
    (SELECT bool_and(has_table_privilege(class.oid, privilege))
     FROM pg_class AS class, unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) AS privilege
     WHERE relnamespace = to_regnamespace('stockade')
       AND relname IN ('sales', 'purchases', 'purchase_items', 'items', 'events')),
    has_schema_privilege(to_regnamespace('stockade'), 'CREATE'),
    has_database_privilege(current_database(), 'CREATE')) AS may_write
