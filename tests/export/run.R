# Runs the file `script` in each folder given, and saves its `result` there as doubles, row by row.
for (folder in commandArgs(trailingOnly = TRUE)) {
  setwd(folder)
  pdf("plot.pdf")
  script <- new.env()
  script$plot <- function(..., xlab, ylab) {
    script$titles <- paste0(xlab, ylab)
    # This device warns of characters that its fonts lack.
    suppressWarnings(plot(..., xlab = xlab, ylab = ylab))
  }
  withCallingHandlers(sys.source("script", script), condition = function(problem) stop(folder, ": ", problem))
  writeBin(as.double(t(script$result)), "result", endian = "little")
  dev.off()
}
