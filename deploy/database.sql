-- The index's database and its roles. Each login has the name of its Unix account.
CREATE ROLE archive_reader;
CREATE ROLE archive_paths;
CREATE ROLE archive_ratings;
CREATE ROLE archive_server;
CREATE ROLE archive_surgeons;
CREATE ROLE indexer LOGIN;
CREATE ROLE "indexer-page" LOGIN IN ROLE archive_server;
CREATE DATABASE surgical_index OWNER indexer;
-- Statements and their details can hold paths, so keep them out of PostgreSQL's log.
ALTER ROLE indexer SET log_min_error_statement = panic;
ALTER ROLE indexer SET log_error_verbosity = terse;
ALTER ROLE "indexer-page" SET log_min_error_statement = panic;
ALTER ROLE "indexer-page" SET log_error_verbosity = terse;
-- The settings with which the queries' times were measured.
ALTER ROLE indexer SET work_mem = '32MB';
ALTER ROLE indexer SET random_page_cost = 1.1;
ALTER ROLE "indexer-page" SET work_mem = '32MB';
ALTER ROLE "indexer-page" SET random_page_cost = 1.1;
