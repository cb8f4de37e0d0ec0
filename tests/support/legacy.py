"""Rows as the first release left them, when a colour rule took nearly everything for surgery."""


def with_colour_rule_states(site, outside_frames=()):
    """Removes what the learned test has stored. Only the given frames count as outside the body."""
    site.sql(
        """UPDATE store.chunk SET outside_probabilities = NULL, eyes = NULL,
                  states = ARRAY(SELECT CASE WHEN n = ANY(%s::int[]) THEN 4 ELSE 0 END FROM unnest(frame_indexes) n);
           UPDATE store.recipe SET spec = jsonb_set(spec, '{methods,scene}', '1');
           SELECT store.summarise_run(run_id) FROM store.run;
           SELECT store.refresh_operations(ARRAY(SELECT operation_id FROM store.operation))""",
        list(outside_frames),
    )
