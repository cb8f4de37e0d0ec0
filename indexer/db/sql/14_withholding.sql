-- Which operations are withheld. indexer/db/withholding.py leaves them out of every view in `archive`.

CREATE OR REPLACE VIEW store.withheld_operation AS
SELECT operation_id, pseudonym FROM store.operation
 WHERE operation_id IN (SELECT operation_id FROM store.hold JOIN store.video USING (video_id));

-- Teaching and comparisons leave these out, whoever asks.
CREATE OR REPLACE VIEW store.withheld_video AS
SELECT video_id, operation_id FROM store.video
 WHERE operation_id IN (SELECT operation_id FROM store.hold JOIN store.video USING (video_id));

-- Withheld operations are shown only to a transaction that asks for them, and whose role may see paths.
-- It does not ask for current_user, because that is the owner within a SECURITY DEFINER function.
CREATE OR REPLACE FUNCTION store.shows_withheld() RETURNS boolean LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE WHEN current_setting('indexer.show_withheld', true) = 'on'
            THEN has_table_privilege(coalesce(nullif(current_setting('role'), 'none'), session_user),
                                     'archive.files', 'SELECT')
            ELSE false END;

CREATE OR REPLACE VIEW store.hidden_operation AS
SELECT operation_id, pseudonym FROM store.withheld_operation WHERE NOT store.shows_withheld();

CREATE OR REPLACE VIEW store.hidden_video AS
SELECT video_id FROM store.withheld_video WHERE NOT store.shows_withheld();

-- Use this in place of store.operation wherever a function or a query finds an operation for a person.
-- It checks only the operations that are asked for, because such a function is called once for each of thousands.
CREATE OR REPLACE VIEW store.shown_operation AS
SELECT * FROM store.operation o
 WHERE store.shows_withheld()
    OR NOT EXISTS (SELECT FROM store.hold JOIN store.video v USING (video_id) WHERE v.operation_id = o.operation_id);
