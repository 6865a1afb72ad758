package access

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestTriesAreSpentTogetherAndComeBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := newThrottle()
		two := allowance{key: "two", tries: 2, interval: time.Minute, cost: 1}
		dear := allowance{key: "dear", tries: 3, interval: time.Minute, cost: 3}
		expect := func(what string, got, want time.Duration) {
			t.Helper()
			if got.Round(time.Millisecond) != want {
				t.Errorf("%s: a wait of %s, want %s", what, got, want)
			}
		}
		expect("the first try", limits.take(two, dear), 0)
		expect("one of them is spent", limits.take(two, dear), time.Minute)
		expect("so the other was not charged", limits.take(two), 0)
		expect("until now", limits.wait(two), time.Minute)

		time.Sleep(time.Minute)
		expect("a dear try needs only one", limits.take(dear), 0)
		expect("and leaves a debt", limits.wait(dear), 3*time.Minute)
		limits.giveBack(dear)
		expect("which a right guess clears", limits.wait(dear), 0)

		time.Sleep(time.Hour)
		limits.giveBack(two)
		expect("no more than are allowed come back", limits.take(two)+limits.take(two)+limits.take(two), time.Minute)
	})
}
