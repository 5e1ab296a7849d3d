package style

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"fieldlab/internal/check"
)

const widest = 120 // columns, with a tab as four

// sources returns the repository's files with some extensions, whatever their build tags.
func sources(t *testing.T, extensions ...string) []string {
	t.Helper()
	t.Chdir("../..")
	var paths []string
	check.OK(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		if entry.IsDir() && (entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".")) {
			return fs.SkipDir
		}
		if slices.Contains(extensions, filepath.Ext(path)) {
			paths = append(paths, path)
		}
		return nil
	}))
	if len(paths) == 0 {
		t.Fatalf("there are no %v files", extensions)
	}
	return paths
}

// The linter does this for Go.
func TestLinesOfCAndCUDAFit(t *testing.T) {
	for _, path := range sources(t, ".c", ".h", ".cu", ".cuh", ".cl") {
		text := string(check.Must(os.ReadFile(path))(t))
		for k, line := range strings.Split(text, "\n") {
			width := utf8.RuneCountInString(line) + 3*strings.Count(line, "\t")
			if width > widest {
				t.Errorf("%s:%d has %d columns, and may have %d", path, k+1, width, widest)
			}
		}
	}
}

func TestNoStatementHidesInAHead(t *testing.T) {
	files := token.NewFileSet()
	for _, path := range sources(t, ".go") {
		file := check.Must(parser.ParseFile(files, path, nil, parser.SkipObjectResolution))(t)
		for _, at := range hiddenStatements(file) {
			t.Errorf("%s: give this statement a line of its own", files.Position(at))
		}
	}
}

func TestHiddenStatementsAreFound(t *testing.T) {
	for head, want := range map[string]int{
		"if ok {}":                              0,
		"if err := f(); err != nil {}":          0,
		"if v, ok := m[k]; ok {}":               0,
		"switch v := f(); v {}":                 0,
		"switch v := f(); { case v > 0: }":      0,
		"switch v := f().(type) {}":             0,
		"switch v := f(); w := v.(type) {}":     0,
		"if err = f(); err != nil {}":           1,
		"if n++; n > 0 {}":                      1,
		"if f(); ok {}":                         1,
		"if v := f(); ok { g(v) }":              1,
		"if v := f(); s.v {}":                   1,
		"if ok {} else if n += 2; n > 0 {}":     1,
		"switch n = 0; {}":                      1,
		"switch v := f(); { case ok: g(v) }":    1,
		"switch f(); v := w.(type) {}":          1,
		"g(func() { if n = 1; ok { return } })": 1,
	} {
		file := check.Must(parser.ParseFile(token.NewFileSet(), "", "package p; func _() {"+head+"}", 0))(t)
		if got := len(hiddenStatements(file)); got != want {
			t.Errorf("%s: found %d, want %d", head, got, want)
		}
	}
}

// hiddenStatements finds each statement in the head of an if or a switch, other than a declaration of what it tests.
func hiddenStatements(file *ast.File) []token.Pos {
	var found []token.Pos
	for node := range ast.Preorder(file) {
		statement, conditions := headOf(node)
		if statement != nil && !declaresAny(statement, variablesIn(conditions)) {
			found = append(found, statement.Pos())
		}
	}
	return found
}

// headOf returns the statement before the semicolon of an if or a switch, and what chooses the branch.
func headOf(node ast.Node) (statement ast.Stmt, conditions []ast.Node) {
	switch node := node.(type) {
	case *ast.IfStmt:
		return node.Init, []ast.Node{node.Cond}
	case *ast.TypeSwitchStmt:
		return node.Init, []ast.Node{node.Assign}
	case *ast.SwitchStmt:
		if node.Tag != nil {
			return node.Init, []ast.Node{node.Tag}
		}
		for _, clause := range node.Body.List {
			for _, condition := range clause.(*ast.CaseClause).List {
				conditions = append(conditions, condition)
			}
		}
		return node.Init, conditions
	}
	return nil, nil
}

// variablesIn returns the names that some expressions use, without those of fields and methods.
func variablesIn(expressions []ast.Node) map[string]bool {
	names := map[string]bool{}
	var visit func(node ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			names[node.Name] = true
		case *ast.SelectorExpr:
			ast.Inspect(node.X, visit)
			return false
		}
		return true
	}
	for _, expression := range expressions {
		ast.Inspect(expression, visit)
	}
	return names
}

func declaresAny(statement ast.Stmt, names map[string]bool) bool {
	assignment, ok := statement.(*ast.AssignStmt)
	if !ok || assignment.Tok != token.DEFINE {
		return false
	}
	isNamed := func(variable ast.Expr) bool { return names[variable.(*ast.Ident).Name] }
	return slices.ContainsFunc(assignment.Lhs, isNamed)
}
