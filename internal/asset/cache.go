package asset

import "sync"

// cache loads each value once, however many goroutines ask. The zero cache is empty and ready.
type cache[K comparable, V any] struct {
	mu sync.RWMutex
	// The maps are apart because making a name canonical twice may change it again.
	entries, canonical map[K]*entry[V]
}

type entry[V any] struct {
	once  sync.Once
	value V
}

// get returns the value of a key, which load is given in its canonical form. The key's own
// spelling is remembered too, so that asking again costs one map access.
func (c *cache[K, V]) get(key K, canonical func(K) K, load func(K) V) V {
	c.mu.RLock()
	e := c.entries[key]
	c.mu.RUnlock()
	if e == nil {
		e = c.add(key, canonical(key))
	}
	e.once.Do(func() { e.value = load(canonical(key)) })
	return e.value
}

func (c *cache[K, V]) add(key, canonical K) *entry[V] {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries, c.canonical = map[K]*entry[V]{}, map[K]*entry[V]{}
	}
	if c.canonical[canonical] == nil {
		c.canonical[canonical] = &entry[V]{}
	}
	c.entries[key] = c.canonical[canonical]
	return c.entries[key]
}
