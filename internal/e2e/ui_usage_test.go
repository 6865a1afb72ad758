package e2e

import (
	"os"
	"path/filepath"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/purser-registry/purser/internal/testkit"
)

func TestUIUsage(t *testing.T) {
	t.Parallel()
	s := startBilledServer(t)
	b := newBrowser(t, s.server)
	b.signIn(s.Token)

	b.open("/namespaces/acme/repositories/models/settings")
	b.fill("Labels", "cost-centre")
	b.click("Save")
	b.see("The label cost-centre needs a value")
	b.fill("Labels", "cost-centre = <b>ML</b>\nformula=a=b")
	b.click("Save")
	b.see("Saved")
	b.open("/namespaces/1.10/settings")
	b.fill("Labels", "owner=tools")
	b.click("Save")
	b.see("Saved")

	b.click("Usage")
	b.choose("Period", "30-days")
	b.see("Stored at the end 450 KiB", "Growth +225 KiB", "1,100 downloads", "2 days not measured", "owner=tools")
	b.seeRows("Usage", "acme", "1.10")
	b.seeRows("Largest growers", "acme", "1.10")
	await[bool](b, "document.querySelectorAll('.days > div').length === 30 && document.querySelectorAll('.days .carried').length === 2")
	b.inspect("usage")
	b.choose("Group by", "label:cost-centre")
	b.seeRows("Usage", "<b>ML</b>", "010", "Unlabelled")
	b.choose("Order", "SERVED_BYTES")
	b.reload()
	b.seeRows("Usage", "010", "Unlabelled", "<b>ML</b>")

	b.choose("Period", "custom")
	b.see("from "+daysAgo(29), "450 KiB")
	b.inspect("usage-by-label")
	b.open("/usage?range=custom&from=2999-01-01")
	b.see("is in the future")
	b.open("/usage?range=custom&from=" + daysAgo(99))
	b.see("known from " + daysAgo(70))
	b.choose("Period", "last-month")
	b.see("-01 to ", "Stored at the end")

	b.click("admin: account and theme", "Sign out")
	b.see("Sign in to Purser")
	b.signIn(s.token("auditor", "READER", "acme"))
	b.open("/usage?range=30-days")
	b.seeRows("Usage", "acme")
	b.click("acme")
	b.seeRows("Usage", "acme/models", "acme/images", "acme/proxy")
	b.see("cost-centre=<b>ML</b>, formula=a=b")
	b.click("acme/proxy")
	b.see("Usage of acme/proxy", "@web/p1029")
	b.click("Next")
	b.see("@web/p1030")
	b.inspect("usage-packages")

	downloads := t.TempDir()
	_, err := chromedp.Call(b.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
	must(t, err)
	b.click("Export CSV")
	var file []byte
	testkit.Eventually(t, "the export is saved", func() bool {
		file, err = os.ReadFile(filepath.Join(downloads, "usage-acme-proxy-by-package-"+daysAgo(29)+"-"+daysAgo(0)+".csv"))
		return err == nil && len(file) > 0
	})
	expectEveryPackage(t, string(file))
	b.click("All usage")
	b.seeRows("Usage", "acme")
}
