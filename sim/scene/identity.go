package scene

// ID is the identity of an object. It stays the same while the object is edited, and while others come and go.
// It is not saved.
type ID struct{ original Object }

// edited ties an edited object to the identity of the one that it replaced.
type edited struct {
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
func (s Scene) entries() []edited {
	entries := make([]edited, len(s.Objects))
	for k, o := range s.Objects {
		entries[k] = edited{o, s.ID(k)}
	}
	return entries
}

func (s Scene) withEntries(entries []edited) Scene {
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
