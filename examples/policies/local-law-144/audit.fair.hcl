# The three tables of a bias audit under New York City's Local Law 144. The counts
# by category are those of a published example table. The 250 applicants of unknown
# category are synthetic, and change no rate.
# The law sets no pass mark, so the rules only report.

dataset "applicants" {
  path      = "applicants.csv"
  frequency = row.applicants
  predicted = row.selected
}

locals {
  unknown     = ["Unknown"]
  max_unknown = 0.1
}

facet "sex" {
  by          = [row.sex]
  reference   = "most_selected"
  unknown     = local.unknown
  max_unknown = local.max_unknown
}

facet "race_ethnicity" {
  by          = [row.race_ethnicity]
  reference   = "most_selected"
  unknown     = local.unknown
  max_unknown = local.max_unknown

  exclude {
    below_share = 0.02
    reason      = "The law lets an auditor leave out a category under 2% of the data."
  }
}

facet "sex_and_race_ethnicity" {
  by          = [row.sex, row.race_ethnicity]
  reference   = "most_selected"
  unknown     = local.unknown
  max_unknown = local.max_unknown

  exclude {
    below_share = 0.02
    reason      = "The law lets an auditor leave out a category under 2% of the data."
  }
}

rule "selection_rates" {
  dataset  = dataset.applicants
  facet    = [facet.sex, facet.race_ethnicity, facet.sex_and_race_ethnicity]
  metric   = "selection_rate"
  severity = "info"
}

rule "impact_ratios" {
  dataset  = dataset.applicants
  facet    = [facet.sex, facet.race_ethnicity, facet.sex_and_race_ethnicity]
  metric   = "disparate_impact"
  severity = "info"
}
