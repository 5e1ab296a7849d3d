package canvas

import "sync"

// memo keeps the recent results of a function, which it never calls twice at once.
type memo[K comparable, V any] struct {
	mutex   sync.Mutex
	results map[K]V
}

func (m *memo[K, V]) get(key K, compute func(K) V) V {
	const most = 512
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if result, ok := m.results[key]; ok {
		return result
	}
	if m.results == nil || len(m.results) == most {
		m.results = map[K]V{}
	}
	m.results[key] = compute(key)
	return m.results[key]
}
