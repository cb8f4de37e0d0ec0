-- The thresholds of the measures. Speeds are in field diameters a second, and rates in samples a second.

-- Speeds are stored for ticks of this length, whatever the sampling rate. It is TICK_MS of indexer.metrics.trajectories.
CREATE OR REPLACE FUNCTION store.tick_ms() RETURNS int LANGUAGE sql IMMUTABLE RETURN 200;

-- The measures of motion need this much measured time, and this share of the time in view.
CREATE OR REPLACE FUNCTION store.min_tracked_ms() RETURNS int LANGUAGE sql IMMUTABLE RETURN 2000;
CREATE OR REPLACE FUNCTION store.min_measured_share() RETURNS float LANGUAGE sql IMMUTABLE RETURN 0.5;

-- A count becomes a count per minute only if it covers this much time.
CREATE OR REPLACE FUNCTION store.min_rate_ms() RETURNS int LANGUAGE sql IMMUTABLE RETURN 10000;

-- Coordination needs two instruments for this many ticks, and each one's speed must have this standard deviation.
-- Two resting instruments share the small errors of the camera's motion, which would look like perfect coordination.
CREATE OR REPLACE FUNCTION store.min_coordination_ticks() RETURNS int LANGUAGE sql IMMUTABLE RETURN 25;
CREATE OR REPLACE FUNCTION store.min_speed_deviation() RETURNS float LANGUAGE sql IMMUTABLE RETURN 0.02;

-- Smoothness is the median of at least this many movements.
CREATE OR REPLACE FUNCTION store.min_movements() RETURNS int LANGUAGE sql IMMUTABLE RETURN 3;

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

-- Nobody steers a bag as they do an instrument, so it has no measures of motion.
CREATE OR REPLACE FUNCTION store.bag_id() RETURNS smallint LANGUAGE sql STABLE
RETURN (SELECT instrument_id FROM store.instrument WHERE name = 'Specimen-Bag');
