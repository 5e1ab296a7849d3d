package scene

import "path/filepath"

// Files returns where an object keeps the names of files, some of which may be empty.
func Files(o Object) []*string {
	switch o := o.(type) {
	case *DensityFile:
		return []*string{&o.File}
	case *Initial:
		return []*string{&o.DisplacementFile, &o.VelocityFile}
	}
	return nil
}

// InFolder returns the scene as it must be to be saved in another folder, where it still finds its files.
func (s Scene) InFolder(folder string) Scene {
	moved := map[int]Object{}
	for k, o := range s.Objects {
		if len(Files(o)) == 0 {
			continue
		}
		twin := Clone(o)
		for _, file := range Files(twin) {
			if *file != "" && !filepath.IsAbs(*file) {
				*file = relativePath(folder, s.Path(*file))
				moved[k] = twin
			}
		}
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
