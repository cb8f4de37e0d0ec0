-- The thresholds of the measures. Speeds are in field diameters a second, and rates in samples a second.

-- A tip whose speed rises above this makes a sudden movement.
CREATE OR REPLACE FUNCTION store.sudden_speed() RETURNS float LANGUAGE sql IMMUTABLE RETURN 0.5;

-- A tip's box trembles, so a slower step adds nothing to the path.
CREATE OR REPLACE FUNCTION store.min_path_speed() RETURNS float LANGUAGE sql IMMUTABLE RETURN 0.05;

-- Coordination needs this many frames that show two moving instruments.
CREATE OR REPLACE FUNCTION store.min_coordination_frames() RETURNS int LANGUAGE sql IMMUTABLE RETURN 25;

-- The rate to advise for measuring motion.
CREATE OR REPLACE FUNCTION store.motion_fps() RETURNS int LANGUAGE sql IMMUTABLE RETURN 5;

-- The lowest rate at which motion is measured.
CREATE OR REPLACE FUNCTION store.min_motion_rate() RETURNS float LANGUAGE sql IMMUTABLE RETURN 4;

-- The rate to advise for measuring smoothness.
CREATE OR REPLACE FUNCTION store.smoothness_fps() RETURNS int LANGUAGE sql IMMUTABLE RETURN 20;

-- The lowest rate at which smoothness is measured. The two ends of a video lower its rate a little.
CREATE OR REPLACE FUNCTION store.min_smoothness_rate() RETURNS float LANGUAGE sql IMMUTABLE RETURN 19.5;

-- The heat map has this many squares across the field's diameter.
CREATE OR REPLACE FUNCTION store.heat_cells() RETURNS int LANGUAGE sql IMMUTABLE RETURN 25;
