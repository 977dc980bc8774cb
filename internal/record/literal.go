package record

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/browser/browser/internal/locator"
	"github.com/browser/browser/internal/secrets"
)

// text returns Go for a text, in which each secret is looked up in the environment.
func (r *Recorder) text(text string) string {
	var parts []string
	for i, part := range secrets.Split(r.vault.Mask(text)) {
		if i%2 == 1 {
			parts = append(parts, fmt.Sprintf("os.Getenv(%q)", strings.ToUpper(strings.NewReplacer(".", "_", "-", "_").Replace(part))))
		} else if part != "" {
			parts = append(parts, locator.Pattern(part).GoString())
		}
	}
	if parts == nil {
		return `""`
	}
	return strings.Join(parts, " + ")
}

// literal is like the verb %#v, without zero fields or secrets, for a value whose types package browser has by the same names.
func (r *Recorder) literal(value any) string {
	v := reflect.ValueOf(value)
	var parts []string
	switch v.Kind() {
	case reflect.String:
		return r.text(v.String())
	case reflect.Pointer:
		return fmt.Sprintf("&[]%s{%s}[0]", v.Type().Elem(), r.literal(v.Elem().Interface()))
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, strings.TrimPrefix(r.literal(v.Index(i).Interface()), typeName(v.Type().Elem())))
		}
		return "[]" + typeName(v.Type().Elem()) + "{" + strings.Join(parts, ", ") + "}"
	case reflect.Struct:
		for i := range v.NumField() {
			if !v.Field(i).IsZero() {
				parts = append(parts, v.Type().Field(i).Name+": "+r.literal(v.Field(i).Interface()))
			}
		}
		return typeName(v.Type()) + "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprint(v)
}

func typeName(t reflect.Type) string {
	if t.PkgPath() == "" {
		return t.Name()
	}
	return "browser." + t.Name()
}
