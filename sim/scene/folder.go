package scene

import "path/filepath"

// InFolder returns the scene as it must be to be saved in another folder, where it still finds its files.
func (s Scene) InFolder(folder string) Scene {
	moved := map[int]Object{}
	for k, o := range s.Objects {
		d, ok := o.(*DensityFile)
		if !ok || filepath.IsAbs(d.File) {
			continue
		}
		twin := *d
		twin.File = relativePath(folder, s.Path(d.File))
		moved[k] = &twin
	}
	if len(moved) > 0 {
		s = s.Replace(moved)
	}
	s.Folder = folder
	return s
}

// relativePath returns the way from a folder to a file or, where there is none, as between two drives, the whole path.
func relativePath(folder, path string) string {
	relative, err := filepath.Rel(folder, path)
	if err != nil {
		return path
	}
	return filepath.ToSlash(relative)
}

// Path returns where a file that the scene names is.
func (s Scene) Path(file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(s.Folder, filepath.FromSlash(file))
}
