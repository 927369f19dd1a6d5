package database

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/fairlint/fairlint/counts"
)

func TestTrinoScheme(t *testing.T) {
	for address, want := range map[string]string{
		"me@host:8080/hive":                "http",
		"me@host:443":                      "https",
		"me@host:443?SSL=false":            "http",
		"me@host:8443?SSL=true":            "https",
		"me:secret@host:8080":              "https",
		"me@host?accessToken=secret":       "https",
		"me@host?SSLCertPath=ca.pem":       "https",
		"me:secret@host?SSL=false":         "",
		"me@host?session_properties=a:1;b": "",
	} {
		parsed, err := url.Parse("trino://" + address)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := trinoScheme(parsed); got != want {
			t.Errorf("%s gives %q, %v; want %q", address, got, err, want)
		}
	}
}

// TestSecretsStayOutOfErrors logs in over TLS to a gateway that repeats the password as it refuses.
func TestSecretsStayOutOfErrors(t *testing.T) {
	for status, want := range map[int]string{http.StatusUnauthorized: "401 Unauthorized", http.StatusOK: "*** is wrong"} {
		gateway := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, password, _ := r.BasicAuth()
			w.WriteHeader(status)
			fmt.Fprintf(w, `{"id": "1", "error": {"errorName": "PERMISSION_DENIED", "message": "%s is wrong"}}`, password)
		}))
		defer gateway.Close()
		host := gateway.Listener.Addr().String()
		t.Setenv("FAIRLINT_CONNECTION_TEST", "trino://me:hunter%402@"+host+"?SSLVerification=NONE")
		_, err := Counter{}.Count(t.Context(), counts.Request{Source: counts.Source{SQL: &counts.SQL{Connection: "test", Table: "t"}}})
		if message := fmt.Sprint(err); !strings.Contains(message, want) || strings.Contains(message, "hunter") || strings.Contains(message, host) {
			t.Errorf("got %q, want %q and no part of the URL", message, want)
		}
	}
}
