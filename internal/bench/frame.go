package bench

import "context"

func (j *job) frames(ctx context.Context) ([]Row, error) { return nil, nil }
