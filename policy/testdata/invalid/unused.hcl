dataset "used" {
  path      = "a.csv"
  predicted = row.p
}

dataset "forgotten" { # warning: No rule checks dataset
  path      = "b.csv"
  predicted = row.p
}

facet "used" {
  by = [row.a]
}

facet "forgotten" { # warning: No rule checks facet
  by = [row.b]
}

rule "r" {
  dataset = dataset.used
  facet   = facet.used
  metric  = "DI"
  min     = 0.8
}
