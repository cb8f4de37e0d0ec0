CREATE SCHEMA store;
COMMENT ON SCHEMA store IS 'Private: only the indexer reads or writes it. Query the views in archive.';

CREATE TABLE store.instrument (
    instrument_id smallint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name          text NOT NULL UNIQUE
);
INSERT INTO store.instrument (name)
VALUES ('Grasper'), ('Bipolar'), ('Hook'), ('Scissors'), ('Clipper'), ('Irrigator'), ('Specimen-Bag'),
       ('Needle-Holder'), ('Needle'), ('Knot-Pusher'), ('Morcellator'), ('Sealer-Divider'), ('Trocar'), ('Other');

-- Kept here so that every worker, every backup and every later release has the weights that made the rows.
CREATE TABLE store.weights (
    sha256  text PRIMARY KEY,
    content bytea NOT NULL
);

-- Everything that decides the rows. Immutable.
CREATE TABLE store.recipe (
    recipe_id  int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    spec       jsonb NOT NULL UNIQUE,
    sha256     text NOT NULL REFERENCES store.weights,
    fps        text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- One row. A run that goes live shares its lock, and a promotion takes it alone.
CREATE TABLE store.promotion (
    only_row  boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    recipe_id int REFERENCES store.recipe
);
INSERT INTO store.promotion DEFAULT VALUES;

CREATE TABLE store.operation (
    operation_id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- Random, because a hash of a name can be guessed.
    pseudonym    text NOT NULL UNIQUE DEFAULT 'op-' || right(gen_random_uuid()::text, 12),
    procedure    text,
    details      jsonb NOT NULL DEFAULT '{}',  -- the case list's chosen columns
    -- The rest follows from its videos: see store.refresh_operations.
    recorded_at  timestamptz,
    duration_ms  bigint,
    parts        int NOT NULL DEFAULT 0,
    live_parts   int NOT NULL DEFAULT 0,
    analysed_ms  int8multirange,
    recipe_id    int,                   -- the newest among its parts'
    model        text,                  -- null if its parts differ, and so is fps
    fps          text,
    sample_rate  real                   -- what its slowest part really has
);

CREATE TABLE store.video (
    video_id     int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    fingerprint  bytea NOT NULL UNIQUE,
    operation_id int NOT NULL REFERENCES store.operation ON DELETE CASCADE,
    position     int NOT NULL DEFAULT 0, -- among its operation's videos
    own_date     timestamptz NOT NULL,
    date_source  text NOT NULL,
    listed_date  timestamptz,           -- from the case list
    recorded_at  timestamptz NOT NULL GENERATED ALWAYS AS (coalesce(listed_date, own_date)) STORED,
    duration_ms  int NOT NULL,
    withdrawn    boolean NOT NULL DEFAULT false,  -- no file holds it any more
    fps          text,                  -- given with --fps; otherwise each recipe's own rate holds
    problem      text,                  -- why it is set aside
    fault        text,                  -- why the last attempt failed, if it will be tried again
    replaced_by  int REFERENCES store.video ON DELETE SET NULL,  -- what its last file holds now
    live_run_id  int UNIQUE
);
CREATE INDEX ON store.video (operation_id);
CREATE INDEX ON store.video (recorded_at);
CREATE INDEX ON store.video (replaced_by) WHERE replaced_by IS NOT NULL;

CREATE TABLE store.file (
    path          bytea PRIMARY KEY,    -- names need not be UTF-8
    shown_path    text NOT NULL,
    size_bytes    bigint NOT NULL,
    mtime_ns      bigint NOT NULL,
    video_id      int REFERENCES store.video ON DELETE CASCADE,
    last_video_id int REFERENCES store.video ON DELETE CASCADE,  -- the same, or what it held before it broke
    problem       text,                 -- never quotes the path; with neither this nor a video, the file is no video
    look_again    boolean NOT NULL,     -- even if size and time stay the same
    missing_since timestamptz,
    file_id       int GENERATED ALWAYS AS IDENTITY UNIQUE  -- what logs call it
);
CREATE INDEX ON store.file (video_id);
CREATE INDEX ON store.file (last_video_id);
-- The planner's samples would outlive an erased path.
ALTER TABLE store.file ALTER path SET STATISTICS 0, ALTER shown_path SET STATISTICS 0;

-- All that is left of an erased video, so that its file is not indexed again.
CREATE TABLE store.erased (
    fingerprint bytea PRIMARY KEY,
    erased_at   timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE store.run (
    run_id          int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    video_id        int NOT NULL REFERENCES store.video ON DELETE CASCADE,
    recipe_id       int NOT NULL REFERENCES store.recipe,
    fps             text NOT NULL,
    next_sample     int NOT NULL DEFAULT 0,  -- the resume point, and the fence between writers
    end_ms          int NOT NULL DEFAULT 0,  -- how far it has come
    carry           text,                    -- the tracker's state as of next_sample
    completed_at    timestamptz,
    clock_origin    bigint,                  -- the first frame's timestamp, where a seek can rely on it
    damage          text,                    -- what could not be read
    analysed_ms     int8multirange,
    outside_ms      int8multirange,          -- out of the body
    unreadable_ms   int8multirange,
    complete_run_id int GENERATED ALWAYS AS (CASE WHEN completed_at IS NOT NULL THEN run_id END) STORED,
    UNIQUE (video_id, recipe_id, fps),
    UNIQUE (video_id, complete_run_id)
);
-- A video can show only its own complete run, and a shown run cannot be deleted.
ALTER TABLE store.video ADD FOREIGN KEY (video_id, live_run_id) REFERENCES store.run (video_id, complete_run_id);

-- Which frames were looked at, so that "not seen" differs from "not analysed".
CREATE TABLE store.chunk (
    run_id        int NOT NULL REFERENCES store.run ON DELETE CASCADE,
    first_sample  int NOT NULL,
    first_ms      int NOT NULL,
    last_ms       int NOT NULL,
    frame_indexes int[] NOT NULL,
    times_ms      int[] NOT NULL,
    states        smallint[] NOT NULL,  -- records.frames.State
    widths        smallint[] NOT NULL,
    heights       smallint[] NOT NULL,
    field_xs      smallint[] NOT NULL,  -- of the field's centre
    field_ys      smallint[] NOT NULL,
    diameters     smallint[] NOT NULL,
    camera_dxs    real[] NOT NULL,
    camera_dys    real[] NOT NULL,
    camera_zooms  real[] NOT NULL,
    camera_rolls  real[] NOT NULL,
    PRIMARY KEY (run_id, first_sample),
    CHECK (cardinality(frame_indexes) = cardinality(times_ms))
);

-- The type lives here, because it settles only after earlier chunks, and even other files, are committed.
CREATE TABLE store.track (
    run_id        int NOT NULL REFERENCES store.run ON DELETE CASCADE,
    track_id      int NOT NULL,
    first_frame   int NOT NULL,
    last_frame    int NOT NULL,
    instrument_id smallint NOT NULL REFERENCES store.instrument,
    -- The rest is records.chunks.TrackSummary, for joining it to a track of the next file.
    hits          int NOT NULL,
    first_ms      int NOT NULL,
    last_ms       int NOT NULL,
    votes         float[] NOT NULL,
    first_box     real[] NOT NULL,
    last_box      real[] NOT NULL,
    PRIMARY KEY (run_id, track_id)
);
CREATE INDEX ON store.track (run_id, instrument_id);

-- The two big tables have no foreign keys: each COPY shares a transaction with an UPDATE of its run,
-- and the trigger below deletes their rows with it.
CREATE TABLE store.instance (
    run_id      int NOT NULL,
    frame_index int NOT NULL,
    track_id    int NOT NULL,
    time_ms     int NOT NULL,
    score       real NOT NULL,
    x0 smallint NOT NULL, y0 smallint NOT NULL, x1 smallint NOT NULL, y1 smallint NOT NULL,
    tip_x0 smallint, tip_y0 smallint, tip_x1 smallint, tip_y1 smallint,
    recovered   boolean NOT NULL,
    PRIMARY KEY (run_id, frame_index, track_id),
    CHECK (x0 < x1 AND y0 < y1 AND tip_x0 < tip_x1 AND tip_y0 < tip_y1 AND score BETWEEN 0 AND 1)
) PARTITION BY RANGE (run_id);

CREATE TABLE store.mask (
    run_id      int NOT NULL,
    frame_index int NOT NULL,
    track_id    int NOT NULL,
    area        int NOT NULL,
    height      smallint NOT NULL,
    width       smallint NOT NULL,
    counts      text NOT NULL,          -- COCO compressed RLE
    PRIMARY KEY (run_id, frame_index, track_id)
) PARTITION BY RANGE (run_id);

CREATE FUNCTION store.first_run_of_partition(run_id int) RETURNS int LANGUAGE sql IMMUTABLE
AS 'SELECT run_id / 250 * 250';

-- The partitions that have had runs deleted, until a purge gives their space back.
CREATE TABLE store.hollow_partition (first_run int NOT NULL);

CREATE FUNCTION store.delete_rows_of_run() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM store.instance WHERE run_id = OLD.run_id;
    DELETE FROM store.mask WHERE run_id = OLD.run_id;
    INSERT INTO store.hollow_partition VALUES (store.first_run_of_partition(OLD.run_id));
    RETURN NULL;
END $$;
CREATE TRIGGER delete_rows AFTER DELETE ON store.run FOR EACH ROW EXECUTE FUNCTION store.delete_rows_of_run();

-- A row for each instrument that a complete run has seen at all. Blips are kept, since the next part may go on.
CREATE TABLE store.presence (
    instrument_id smallint NOT NULL REFERENCES store.instrument,
    run_id        int NOT NULL REFERENCES store.run ON DELETE CASCADE,
    seen_ms       int8multirange NOT NULL,
    instances     int NOT NULL,
    PRIMARY KEY (instrument_id, run_id)
);
CREATE INDEX ON store.presence (run_id);

-- ATTACH, because CREATE ... PARTITION OF would queue behind any running query.
CREATE FUNCTION store.ensure_partitions(run_id int) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    low    constant int := store.first_run_of_partition(run_id);
    parent text;
    child  text;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('store.ensure_partitions'));
    FOREACH parent IN ARRAY ARRAY['instance', 'mask'] LOOP
        child := parent || '_' || low;
        CONTINUE WHEN EXISTS (SELECT FROM pg_tables WHERE schemaname = 'store' AND tablename = child);
        EXECUTE format('CREATE TABLE store.%I (LIKE store.%I INCLUDING ALL)', child, parent);
        EXECUTE format('ALTER TABLE store.%I ATTACH PARTITION store.%I FOR VALUES FROM (%s) TO (%s)',
                       parent, child, low, low + 250);
    END LOOP;
END $$;

-- The run that a video needs under a recipe: the one at the video's own rate, if it was given one.
CREATE VIEW store.needed_run AS
SELECT v.video_id, c.recipe_id, coalesce(v.fps, c.fps) AS fps, r.run_id, r.complete_run_id
  FROM store.video v
 CROSS JOIN store.recipe c
  LEFT JOIN store.run r ON (r.video_id, r.recipe_id, r.fps) = (v.video_id, c.recipe_id, coalesce(v.fps, c.fps));

CREATE VIEW store.readable_file AS
SELECT path, size_bytes, mtime_ns, video_id FROM store.file WHERE missing_since IS NULL AND problem IS NULL;

-- Unreadable samples too, so that each stands for the time until the next.
CREATE VIEW store.sample AS
SELECT c.run_id, c.first_sample + f.place::int - 1 AS sample, f.frame_index, f.time_ms, f.state, f.width, f.height,
       f.field_x, f.field_y, f.diameter, f.camera_dx, f.camera_dy, f.camera_zoom, f.camera_roll,
       c.first_ms AS chunk_first_ms, c.last_ms AS chunk_last_ms
  FROM store.chunk c,
LATERAL unnest(c.frame_indexes, c.times_ms, c.states, c.widths, c.heights, c.field_xs, c.field_ys, c.diameters,
               c.camera_dxs, c.camera_dys, c.camera_zooms, c.camera_rolls) WITH ORDINALITY
       f (frame_index, time_ms, state, width, height, field_x, field_y, diameter,
          camera_dx, camera_dy, camera_zoom, camera_roll, place);

-- Kept by its first video, so that it stays in place when files are grouped otherwise.
CREATE TABLE store.named_interval (
    video_id  int NOT NULL REFERENCES store.video ON DELETE CASCADE,
    name      text NOT NULL,
    start_ms  int NOT NULL,
    length_ms bigint NOT NULL CHECK (length_ms > 0),
    PRIMARY KEY (video_id, name)
);

-- What a reviewer saw in a frame that was drawn at random.
CREATE TABLE store.audit (
    video_id    int NOT NULL REFERENCES store.video ON DELETE CASCADE,
    frame_index int NOT NULL,
    visible     text[] NOT NULL,
    reviewed_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (video_id, frame_index)
);
