package reclaim

// These are asked for each row of a set named wanted.
var (
	LookAtBuild  = lookAtBuild()
	PartsOfBuild = partsOfBuild
	UselessItem  = uselessItem()
)
