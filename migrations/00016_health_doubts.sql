-- +goose Up
-- Why the last health check, though it found nothing wrong, could not confirm the settings.
ALTER TABLE upstream_statuses ADD COLUMN doubt text;
