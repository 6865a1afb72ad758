-- name: AnswerLogin :execrows
-- A row outlasts its login by more than the nodes' clocks differ, or the login could be answered again.
WITH expired AS (
    DELETE FROM login_answers WHERE login IN (
        SELECT e.login FROM login_answers e WHERE e.expires_at < now() - interval '1 hour' FOR UPDATE SKIP LOCKED
    )
)
INSERT INTO login_answers (login, state, user_id, generation, token_id, role, namespace_id, repository_id, expires_at)
VALUES (@login, @state, @user_id, @generation, @token_id, @role, @namespace_id, @repository_id, @expires_at)
ON CONFLICT DO NOTHING;

-- name: LoginAnswer :one
SELECT * FROM login_answers WHERE login = @login;

-- name: CollectLogin :execrows
UPDATE login_answers SET state = 'COLLECTED' WHERE login = @login AND state = 'APPROVED';
