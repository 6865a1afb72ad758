package capacity

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/blob"
)

func TestADiskGrowsByWhatItHolds(t *testing.T) {
	known := trends{stored: new(int64(1000)), database: new(int64(300)), inline: new(int64(20))}
	for _, test := range []struct {
		holds  []Use
		trends trends
		want   string
	}{
		{[]Use{Scratch, Blobs, Database}, known, "1280"},
		{[]Use{Blobs}, known, "980"},
		{[]Use{Scratch, Database}, known, "300"},
		{[]Use{Blobs, Database}, trends{stored: known.stored}, "1000"},
		{[]Use{Database}, trends{stored: known.stored}, "none"},
		{[]Use{Blobs, Database}, trends{}, "none"},
	} {
		disk := Disk{Holds: test.holds, FreeBytes: 1 << 20}
		if got := shown(disk.forecast(test.trends, time.Now()).GrowthBytesPerDay); got != test.want {
			t.Errorf("a disk with %v grows by %s, want %s", test.holds, got, test.want)
		}
	}
	if got := (&Disk{Holds: []Use{Scratch}}).forecast(known, time.Now()); got != nil {
		t.Errorf("a disk with nothing that lasts has the forecast %+v", got)
	}
	if got := (&Disk{Holds: []Use{Blobs}, FreeBytes: 99, ReserveBytes: 100}).forecast(known, time.Now()); got.Outlook != Full {
		t.Errorf("a disk that is into its reserve is %s", got.Outlook)
	}
}

func TestFoldersAreGroupedByTheirDisk(t *testing.T) {
	data := t.TempDir()
	expect := func(blobs, want string) {
		t.Helper()
		disks, err := disksOf([]Folder{{Use: Scratch, Path: data}, {Use: Blobs, Path: blobs, Reserve: 7}, {Use: Database, Path: data}})
		var got string
		for _, disk := range disks {
			got += fmt.Sprint(disk.Holds, disk.ReserveBytes, disk.FreeBytes > 0 && disk.UsedBytes+disk.FreeBytes <= disk.TotalBytes)
		}
		if err != nil || got != want {
			t.Errorf("the disks are %s, want %s: %v", got, want, err)
		}
	}
	expect(t.TempDir(), "[SCRATCH BLOBS DATABASE] 7 true")

	const memory = "/dev/shm"
	here, _ := blob.SpaceAt(data)
	if there, err := blob.SpaceAt(memory); err != nil || there.Device == here.Device {
		t.Skip("there is no second file system")
	}
	link := filepath.Join(data, "blobs")
	if err := os.Symlink(memory, link); err != nil {
		t.Fatal(err)
	}
	expect(link, "[SCRATCH DATABASE] 0 true[BLOBS] 7 true")
}
