-- Ratings of skill. Only the role archive_ratings may read these views.

CREATE OR REPLACE VIEW archive.rating_forms AS
SELECT spec ->> 'name' AS form, form_id AS form_version, (spec -> 'lowest')::int AS lowest,
       (spec -> 'highest')::int AS highest, spec
  FROM store.rating_form;
COMMENT ON VIEW archive.rating_forms IS 'Each wording of a form with which someone has rated.';

-- Indexing can change an operation's length a little. A rating of all of it stays a rating of all of it.
CREATE OR REPLACE VIEW archive.ratings AS
SELECT annotation_id AS rating_id, a.operation, a.start_ms,
       CASE WHEN w.is_whole THEN o.duration_ms ELSE a.end_ms END AS end_ms, w.is_whole AS whole_operation,
       f.form, f.form_version, r.rater, a.created_at AS rated_at, r.is_blind AS blind,
       s.mean_score, s.total, f.lowest, f.highest, r.comment, a.problem
  FROM store.rating r
  JOIN archive.annotations a USING (annotation_id)
  JOIN archive.rating_forms f ON f.form_version = r.form_id
  JOIN store.operation o ON o.pseudonym = a.operation,
LATERAL (SELECT (a.start_ms = 0 AND a.end_ms >= o.duration_ms - store.length_tolerance_ms()) IS TRUE AS is_whole) w,
LATERAL (SELECT avg(score)::float AS mean_score, CASE WHEN count(score) = count(*) THEN sum(score)::int END AS total
           FROM unnest(r.scores) score) s;
COMMENT ON VIEW archive.ratings IS
    'Each rating, with the operation that it lies in. One that a split has divided has a row for each operation.';

CREATE OR REPLACE VIEW archive.rating_scores AS
SELECT r.rating_id, r.operation, r.form, r.rater, i.position::int, i.item ->> 'name' AS item,
       stored.scores[i.position]::int AS score, i.item -> 'anchors' ->> stored.scores[i.position]::text AS meaning
  FROM archive.ratings r
  JOIN store.rating stored ON stored.annotation_id = r.rating_id
  JOIN store.rating_form f USING (form_id),
LATERAL jsonb_array_elements(f.spec -> 'items') WITH ORDINALITY i (item, position);
COMMENT ON VIEW archive.rating_scores IS 'Each item of each rating, in the words that the form had then.';
