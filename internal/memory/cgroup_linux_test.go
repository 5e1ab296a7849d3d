package memory

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestRoomInControlGroups(t *testing.T) {
	const first, second = "sys/fs/cgroup/memory/", "sys/fs/cgroup/"
	const huge = "9223372036854771712"
	cases := []struct {
		name, groups string
		files        map[string]string
		want         uint64
	}{
		{"none", "", nil, math.MaxUint64},
		{"no limit", "0::/a", map[string]string{second + "a/memory.max": "max"}, math.MaxUint64},
		{"no limit, version 1", "4:memory:/", map[string]string{first + "memory.limit_in_bytes": huge}, math.MaxUint64},
		{"a container, whose file cache is free", "0::/", map[string]string{
			second + "memory.max":     "1000",
			second + "memory.current": "900",
			second + "memory.stat":    "anon 300\nactive_file 200\ninactive_file 400",
		}, 700},
		{"a job, which its other tasks have nearly filled", "0::/job/step/task", map[string]string{
			second + "job/memory.max":               "1000",
			second + "job/memory.current":           "950",
			second + "job/step/memory.max":          "max",
			second + "job/step/task/memory.max":     "500",
			second + "job/step/task/memory.current": "10",
		}, 50},
		{"version 1, nested", "5:cpu:/other\n4:blkio,memory:/job/task\n0::/", map[string]string{
			first + "job/memory.limit_in_bytes":      "1000",
			first + "job/memory.usage_in_bytes":      "400",
			first + "job/memory.stat":                "inactive_file 7\ntotal_inactive_file 100",
			first + "job/task/memory.limit_in_bytes": huge,
			first + "other/memory.limit_in_bytes":    "1",
		}, 700},
		{"version 1, in a container that sees the host's path", "4:memory:/docker/1f", map[string]string{
			first + "memory.limit_in_bytes": "1000",
			first + "memory.usage_in_bytes": "100",
		}, 900},
		{"over its limit", "0::/", map[string]string{second + "memory.max": "10", second + "memory.current": "11"}, 0},
	}
	for _, c := range cases {
		root := fstest.MapFS{"proc/self/cgroup": {Data: []byte(c.groups + "\n")}}
		for name, text := range c.files {
			root[name] = &fstest.MapFile{Data: []byte(text + "\n")}
		}
		got := cgroupRoom(root)
		if got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
}
