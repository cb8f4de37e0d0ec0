-- What the case list says about an operation, where not everyone may know it.
-- The surgeon is not a column of archive.operations, so that no answer about an operation gives it to a rater.

CREATE OR REPLACE VIEW archive.surgeon_cases AS
SELECT s.pseudonym AS surgeon, o.pseudonym AS operation, o.recorded_at, o.procedure
  FROM store.operation o JOIN store.surgeon s USING (surgeon_id) WHERE parts > 0;
COMMENT ON VIEW archive.surgeon_cases IS 'Each operation whose surgeon the case list names.';

CREATE OR REPLACE VIEW archive.surgeons AS
SELECT surgeon, count(*) AS operations FROM archive.surgeon_cases GROUP BY surgeon;
COMMENT ON VIEW archive.surgeons IS 'Each surgeon who has an operation, by pseudonym.';

CREATE OR REPLACE VIEW archive.surgeon_names AS
SELECT pseudonym AS surgeon, name FROM store.surgeon WHERE pseudonym IN (SELECT surgeon FROM archive.surgeon_cases);
COMMENT ON VIEW archive.surgeon_names IS 'Each surgeon''s name. Only the role archive_surgeons may read it.';

CREATE OR REPLACE VIEW archive.withheld AS
SELECT pseudonym AS operation,
       CASE WHEN bool_or(reason IN ('listed', 'inherited')) THEN 'the case list has said so'
            WHEN bool_or(reason = 'doubtful') THEN 'an unclear row of the case list may mean it'
            ELSE 'the case list has not been read for it' END AS reason
  FROM store.hold JOIN store.video USING (video_id) JOIN store.operation USING (operation_id)
 WHERE parts > 0 GROUP BY pseudonym;
COMMENT ON VIEW archive.withheld IS
    'Each withheld operation. Like every view, it shows those only after SET indexer.show_withheld = on.';
