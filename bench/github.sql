-- What preprocess/github does by default, for undamaged hours from 2015 on. bench/github runs it.
SET preserve_insertion_order = false;

CREATE TEMP TABLE events AS
SELECT DISTINCT ON (id, created_at) actor.id AS developer, repo.id AS repo, repo.name AS name, created_at
FROM read_json('hours/*.json.gz', format = 'newline_delimited',
               columns = {id: 'VARCHAR', type: 'VARCHAR', created_at: 'TIMESTAMP',
                          actor: 'STRUCT(id BIGINT, login VARCHAR)', repo: 'STRUCT(id BIGINT, name VARCHAR)'})
WHERE type NOT IN ('WatchEvent', 'ForkEvent') AND NOT suffix(actor.login, '[bot]') AND repo.id IS NOT NULL;

COPY (
  WITH latest AS (
    SELECT repo, arg_max(name, (created_at, name)) AS name, max(created_at) AS seen FROM events GROUP BY repo
  )
  SELECT repo, if(row_number() OVER (PARTITION BY lower(name) ORDER BY seen DESC, repo DESC) = 1,
                  name, name || '#' || repo) AS label
  FROM latest
) TO 'labels.parquet';

COPY (
  WITH ties AS MATERIALIZED (
    SELECT developer, repo, sqrt(count(*)) AS strength FROM events GROUP BY developer, repo
    QUALIFY count(*) OVER (PARTITION BY developer) <= 200
  )
  SELECT x.repo AS source, y.repo AS target, sum(x.strength * y.strength / (x.strength + y.strength)) AS weight
  FROM ties x JOIN ties y ON x.developer = y.developer AND x.repo < y.repo
  GROUP BY source, target
) TO 'links.parquet';
