package scene

// ID is the identity of an object. It stays the same while the object is edited, and while others come and go.
// It is not saved.
type ID struct{ original Object }

// entry is an object with its identity, which after an edit is that of the object that it replaced.
type entry struct {
	object Object
	id     ID
}

// ID returns the identity of object k.
func (s Scene) ID(k int) ID {
	o := s.Objects[k]
	if k < len(s.edits) && s.edits[k].object == o {
		return s.edits[k].id
	}
	return ID{o}
}

// Index returns where the object with an identity is among the scene's objects, or −1 if it is not there.
func (s Scene) Index(id ID) int {
	for k := range s.Objects {
		if s.ID(k) == id {
			return k
		}
	}
	return -1
}

// Replace returns the scene with other versions of the objects at some indices, which keep their identities.
func (s Scene) Replace(objects map[int]Object) Scene {
	entries := s.entries()
	for k, o := range objects {
		entries[k].object = o
	}
	return s.withEntries(entries)
}

// entries returns each object with its identity.
func (s Scene) entries() []entry {
	entries := make([]entry, len(s.Objects))
	for k, o := range s.Objects {
		entries[k] = entry{o, s.ID(k)}
	}
	return entries
}

// withNewEntries appends objects, each with an identity that no other entry has.
func withNewEntries(entries []entry, objects []Object) []entry {
	taken := make(map[ID]bool, len(entries))
	for _, e := range entries {
		taken[e.id] = true
	}
	for _, o := range objects {
		id := ID{o}
		if taken[id] { // the object, or an edited version of it, is there already
			id = ID{shallowCopy(o)}
		}
		taken[id] = true
		entries = append(entries, entry{o, id})
	}
	return entries
}

func (s Scene) withEntries(entries []entry) Scene {
	s.Objects = nil
	s.edits = nil
	if len(entries) > 0 {
		s.Objects = make([]Object, len(entries))
	}
	for k, e := range entries {
		s.Objects[k] = e.object
		if e.id.original != e.object {
			s.edits = entries
		}
	}
	return s
}
