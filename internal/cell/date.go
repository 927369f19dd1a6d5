package cell

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/fairlint/fairlint/counts"
)

var (
	// A weekday may come before the date and a time of day after it.
	datePattern = regexp.MustCompile(`(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?` +
		`(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]+(\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]+(\d{1,4})` +
		`(?:(?:T|,? +)\d{1,2}:\d\d.*)?$`)
	compactDatePattern = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)(?:T\d{4}.*)?$`)
)

// Date reads trimmed text as the day that it names, with the day first and with
// the month first. If order is set, both readings follow it. Only then is a
// two-digit year read, as 1969 to 2068.
func Date(text, order string) counts.Readings {
	match := datePattern.FindStringSubmatch(text)
	if match == nil {
		match = compactDatePattern.FindStringSubmatch(text)
	}
	if match == nil {
		return Stored(math.NaN())
	}
	parts := match[1:]
	read := func(layout string) float64 {
		part := func(letter byte) string { return parts[strings.IndexByte(layout, letter)] }
		return day(part('y'), part('m'), part('d'), order != "")
	}
	switch {
	case len(parts[0]) == 4 && isDigits(parts[0]):
		return Stored(read("ymd"))
	case !isDigits(parts[0]):
		return Stored(read("mdy"))
	case !isDigits(parts[1]) && order != "ymd":
		return Stored(read("dmy"))
	case order != "":
		return Stored(read(order))
	}
	return counts.Readings{read("dmy"), read("mdy")}
}

const secondsPerDay = 24 * 60 * 60

// Day gives the days from 1970-01-01 to the day of an instant in UTC.
func Day(instant time.Time) float64 {
	return math.Floor(float64(instant.Unix()) / secondsPerDay)
}

// DayText is the inverse of [Day], as "2026-01-31".
func DayText(days float64) string {
	return time.Unix(int64(days)*secondsPerDay, 0).UTC().Format(time.DateOnly)
}

func day(yearText, monthText, dayText string, shortYears bool) float64 {
	year, _ := strconv.Atoi(yearText)
	if len(yearText) == 2 && shortYears {
		year = 1969 + (year+31)%100
	} else if len(yearText) != 4 {
		return math.NaN()
	}
	month := monthNumber(monthText)
	dayOfMonth, _ := strconv.Atoi(dayText)
	date := time.Date(year, month, dayOfMonth, 0, 0, 0, 0, time.UTC)
	if date.Month() != month || date.Day() != dayOfMonth {
		return math.NaN()
	}
	return Day(date)
}

func monthNumber(text string) time.Month {
	for month := time.January; month <= time.December; month++ {
		if len(text) >= 3 && strings.HasPrefix(strings.ToLower(month.String()), strings.ToLower(text)) {
			return month
		}
	}
	number, _ := strconv.Atoi(text)
	return time.Month(number)
}
