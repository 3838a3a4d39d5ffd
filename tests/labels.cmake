# Chooses the library's tests for each sanitizer. CTest reads this once it has listed them.
if(NOT decant_tests_TESTS)
  return() # They are not built.
endif()

# Lists the tests whose names match a pattern. One that matches none is stale, and so an error.
function(find_tests variable)
  set(found "")
  foreach(pattern ${ARGN})
    set(matches ${decant_tests_TESTS})
    list(FILTER matches INCLUDE REGEX ${pattern})
    if(NOT matches)
      message(FATAL_ERROR "No test is named like ${pattern}")
    endif()
    list(APPEND found ${matches})
  endforeach()
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# ASan runs all but these. They are long, and other tests take it through the same searches: those
# named differential.* give it a few puzzles of each family.
find_tests(repetitive
  ^RandomPuzzles.EveryStrategyMatchesTheOracle
  ^EqualJugs.StrategiesMatchTheOracleUnderEveryRule
  ^Vessels.ShortPlansAreFoundInAnInfiniteSpace
  ^Vessels.StandingInForThemChangesNoAnswer
  ^Costs.StrategiesMatchTheOracleUnderEveryBound
  ^BackwardSearch.AgreesWithTheOracle
  ^Expander.SkippingRepeats
  ^Estimate.AboutNineteen
  ^Estimate.SaysThatBlind
  ^Lens.TheFirstSolutionsComeInLittle
  ^Lens.GivesWhatTheWholeGraphGives
  ^Picks.EveryStrategyTakesOverFromTheDescent
  ^Bitmap.GivesTheSameResultsOnAnyNumberOfThreads
  ^Bitmap.ThreadsTakeTurns
  IsConsistentAndNeverExceedsTheExactDistance
  AllSmallThreeJugPuzzles
  WhereSolutionsAreMany/[12])

# TSan learns only from work that is shared between threads, or stopped from another thread.
find_tests(threaded
  "^[A-Za-z]+[.].*Threads"
  WhereSolutionsAreMany/7
  ^Runner
  ^Limits.AnInterrupt
  ^Limits.TimeStopsEveryStrategy
  ^Limits.AnyMemoryLimit
  ^List.ACallbackCanStopIt
  ^List.HeadsAndCachedTails
  ^Count.SubsetsAndMemoAgree
  ^Sample.DependsOnly)

set(others ${decant_tests_TESTS})
list(REMOVE_ITEM others ${repetitive})
set_tests_properties(${others} PROPERTIES LABELS asan)
set_tests_properties(${threaded} PROPERTIES LABELS tsan)
