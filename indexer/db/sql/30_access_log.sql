-- Roles other than the owner can add to the access log only through this function. So they cannot set an entry's time
-- or its database role, and cannot change or delete an entry.
CREATE OR REPLACE FUNCTION archive.log_access(user_name text, action text, what text, operations text[], address text)
RETURNS void LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    INSERT INTO store.access_log (user_name, action, what, operation, address)
    SELECT $1, $2, $3, operation, $5 FROM unnest(coalesce(nullif($4, '{}'), '{NULL}')) operation
$$;
