package backup

import "testing"

func TestEveryFileHasItsTurnToBeHashed(t *testing.T) {
	t.Parallel()
	for second := range 256 {
		turns := 0
		for sequence := range int64(longestRound) {
			if (&Snapshot{Sequence: 7 + sequence, Bytes: 1 << 40}).isTurnOf([]byte{0, byte(second)}) {
				turns++
			}
		}
		if turns != 1 {
			t.Errorf("a file is hashed %d times in a round", turns)
		}
	}
}
