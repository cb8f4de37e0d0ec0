-- The samples of a run, and their states. The numbers are those of indexer.structures.frames.State.

CREATE OR REPLACE FUNCTION store.state_surgery() RETURNS smallint LANGUAGE sql IMMUTABLE RETURN 0;
CREATE OR REPLACE FUNCTION store.state_out_of_body() RETURNS smallint LANGUAGE sql IMMUTABLE RETURN 4;
CREATE OR REPLACE FUNCTION store.state_unreadable() RETURNS smallint LANGUAGE sql IMMUTABLE RETURN 5;

CREATE OR REPLACE FUNCTION store.state_name(state smallint) RETURNS text LANGUAGE sql IMMUTABLE AS $$
SELECT (ARRAY['surgery', 'blank', 'colour bars', 'censored', 'out of body', 'unreadable', 'incomplete'])[state + 1] $$;

-- Unreadable samples too, so that each stands for the time until the next.
CREATE OR REPLACE VIEW store.sample AS
SELECT c.run_id, c.first_sample + f.place::int - 1 AS sample, f.frame_index, f.time_ms, f.state, f.width, f.height,
       f.field_x, f.field_y, f.diameter, f.camera_dx, f.camera_dy, f.camera_zoom, f.camera_roll,
       c.first_ms AS chunk_first_ms, c.last_ms AS chunk_last_ms, f.outside_probability, f.eye,
       c.outside_probabilities IS NOT NULL AS has_learned_state
  FROM store.chunk c,
LATERAL unnest(c.frame_indexes, c.times_ms, c.states, c.widths, c.heights, c.field_xs, c.field_ys, c.diameters,
               c.camera_dxs, c.camera_dys, c.camera_zooms, c.camera_rolls, c.outside_probabilities, c.eyes)
       WITH ORDINALITY
       f (frame_index, time_ms, state, width, height, field_x, field_y, diameter,
          camera_dx, camera_dy, camera_zoom, camera_roll, outside_probability, eye, place);

-- Returns the name of the way in which a 3D frame holds its two eyes, or null for an ordinary frame.
CREATE OR REPLACE FUNCTION store.packing_name(eye smallint) RETURNS text LANGUAGE sql IMMUTABLE
RETURN (ARRAY['side by side', 'side by side, squeezed', 'top and bottom', 'top and bottom, squeezed'])[eye];
