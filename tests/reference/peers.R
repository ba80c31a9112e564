# What R's lm and loess make of the same problems.
#
#     Rscript peers.R > peers.json

set.seed(1)
data <- data.frame(a = round(runif(60, 0, 4), 3), b = round(runif(60, -3, 3), 3), w = sample(c(0.5, 1, 4), 60, TRUE))
data$y <- round(sin(data$a) + data$b^2 / 4 + rnorm(60, sd = 0.2), 3)
queries <- data.frame(a = c(0.2, 1, 2.5, 3.9), b = c(-2, 0.3, 2.8, -0.5))

list_of <- function(items) paste0("[", paste(items, collapse = ", "), "]")
numbers <- function(values) list_of(sprintf("%.15g", values))
rows <- function(frame) list_of(apply(frame, 1, numbers))
object <- function(...) paste0("{", paste0('"', names(list(...)), '": ', list(...), collapse = ", "), "}")

case <- function(inputs, degree, ...) {
  object(x = rows(data[inputs]), y = numbers(data$y), weights = numbers(data$w), queries = rows(queries[inputs]),
         degree = degree, coefficients = choose(length(inputs) + degree, degree), ...)
}

by_lm <- function(inputs, degree, formula) {
  model <- lm(formula, data, weights = w)
  credible <- predict(model, queries, interval = "confidence")
  predictive <- predict(model, queries, interval = "prediction", weights = 1)
  case(inputs, degree, mean = numbers(credible[, "fit"]),
       credibleLower = numbers(credible[, "lwr"]), credibleUpper = numbers(credible[, "upr"]),
       predictiveLower = numbers(predictive[, "lwr"]), predictiveUpper = numbers(predictive[, "upr"]),
       betaLower = numbers(confint(model)[, 1]), betaUpper = numbers(confint(model)[, 2]))
}

by_loess <- function(inputs, degree, span) {
  model <- loess(reformulate(inputs, "y"), data, weights = w, span = span, degree = degree,
                 normalize = FALSE, surface = "direct")
  case(inputs, degree, span = span, mean = numbers(predict(model, queries)))
}

both <- c("a", "b")
cat(object(
  lm = list_of(paste0("\n", c(by_lm("a", 3, y ~ a + I(a^2) + I(a^3)), by_lm(both, 1, y ~ a + b),
                              by_lm(both, 2, y ~ a + b + I(a^2) + I(a * b) + I(b^2))))),
  loess = list_of(paste0("\n", c(by_loess("a", 2, 0.5), by_loess(both, 1, 0.4), by_loess(both, 2, 0.75))))
), "\n")
