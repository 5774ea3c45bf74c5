# Expectations on the result.json of a check, to which Maven's exit code is added as "status".

def name: .benchmark | split(".")[-2:] | join(".");

def times: .rows[] | select(.metric == "time");

# Whether there are this many cases, and all were really compared.
def compared($cases): [times] | length == $cases and all(.pairs > 0 and .change != null);

def regressions: .rows[] | select(.verdict == "regressed");

# An inconclusive row does not fail a build, so it is no false alarm. The figures show it.
def passes($cases): .status == 0 and compared($cases) and ([regressions] | length == 0);

# Whether the build failed for the time of every slowed case, and for no row of any other.
def catches($cases; slowed):
  .status != 0 and .outcome == "failed" and compared($cases)
  and ([times | select(slowed) | .verdict] | unique == ["regressed"])
  and all(regressions; slowed);

def percent:
  if . == null then "?" else (if . > 0 then "+" else "" end) + "\(. * 1000 | round / 10)%" end;

def figure:
  name
  + (if .threads > 1 then " threads=\(.threads)" else "" end)
  + (if .metric == "time" then "" else " \(.metric)" end)
  + " \(.change | percent) (\(.low | percent) to \(.high | percent), \(.pairs) pairs) \(.verdict)";

# Every time row, and any other row that stands in the way of a pass.
def figures:
  [.rows[] | select(.metric == "time" or (.verdict | IN("regressed", "inconclusive"))) | figure]
  as $rows
  | "outcome \(.outcome); \($rows | join("; "))";
