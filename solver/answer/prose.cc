#include "answer/prose.h"

#include <utility>

namespace decant::answer {

void ProseReader::Read(const Line& line) {
  const std::string joined = waiting_.empty() ? "" : std::exchange(waiting_, {}) += line.text;
  const std::string_view text = joined.empty() ? line.text : joined;
  is_mid_line_ = line.is_cut;
  const auto send = [&] {
    sentence_.line = line.number;
    sentence_.follows_gap = std::exchange(follows_gap_, false);
    sink_(sentence_);
  };
  sentence_.text = text;
  if (!line.is_cut && parser_.ParseStates(text, sentence_)) return send();
  Tokenize(text, tokens_);
  for (size_t begin = 0, end = 0; begin < tokens_.size(); begin = end) {
    end = SentenceEnd(begin);
    const bool is_last = end == tokens_.size();
    const size_t from = begin == 0 ? 0 : tokens_[begin].begin;
    sentence_.text = text.substr(from, is_last ? text.size() : tokens_[end - 1].end - from);
    if (line.is_cut && is_last && sentence_.text.size() < kPieceOfALine) {
      waiting_ = sentence_.text;
      return;
    }
    parser_.Parse(text, std::span(tokens_).subspan(begin, end - begin), sentence_);
    send();
  }
}

void ProseReader::Send(const Line& line, std::vector<Statement> statements, std::string problem) {
  Sentence sentence{.line = line.number, .text = line.text, .structure_line = line.number};
  if (!problem.empty()) sentence.form = Sentence::Form::kUnknown;
  sentence.has_step = !statements.empty() && statements[0].kind == Statement::Kind::kHolding;
  sentence.signs.holds_step = !problem.empty();
  sentence.statements = std::move(statements);
  sentence.problem = std::move(problem);
  sink_(sentence);
}

size_t ProseReader::SentenceEnd(size_t begin) const {
  const Punctuation& marks = Marks();
  const size_t last = std::min(tokens_.size(), begin + kMostTokens);
  for (size_t at = begin; at < last; ++at) {
    if (!marks.ends[tokens_[at].word]) continue;
    // The stop in "1. Fill A" or "Steps: 1. Fill A" ends only a label.
    const bool ends_label =
        tokens_[at].word == marks.stop && at > begin && IsNumber(tokens_[at - 1]) &&
        (at == begin + 1 ||
         (marks.labels[tokens_[at - 2].word] && at + 1 < last &&
          (tokens_[at - 2].word != marks.colon || marks.verbs[tokens_[at + 1].word])));
    const bool ends_letter = at == begin + 1 && at + 1 < last && marks.romans[tokens_[begin].word];
    if (ends_label || ends_letter ||
        (at == begin && at + 1 < last && !tokens_[at + 1].follows_space))
      continue;
    while (at < last && (marks.ends[tokens_[at].word] || tokens_[at].word == marks.close)) ++at;
    return at;
  }
  return last == tokens_.size() ? last : ClauseEnd(begin);
}

// Where a sentence that is too long for a pattern can be cut between two steps.
size_t ProseReader::ClauseEnd(size_t begin) const {
  const Punctuation& marks = Marks();
  size_t best = begin + kMostTokens;
  int best_rank = 0;
  for (size_t at = best - 1; at > begin + kMostTokens / 2; --at) {
    const Word before = tokens_[at - 1].word;
    const bool follows_comma = before == marks.comma || before == marks.semicolon;
    const int rank = marks.verbs[tokens_[at].word]             ? 4
                     : before == marks.close                   ? 3
                     : follows_comma && !IsNumber(tokens_[at]) ? 2
                     : tokens_[at].word == marks.arrow         ? 1
                                                               : 0;
    if (rank > best_rank) best = at;
    best_rank = std::max(rank, best_rank);
  }
  return best;
}

}  // namespace decant::answer
