
#line 1 "checked_cin.h"
/* `cin >> row` writes inside the library, where the sanitizer cannot see it. This version writes where it can. */
#if defined(_GLIBCXX_ISTREAM) && _GLIBCXX_RELEASE >= 11
void std::__istream_extract(std::istream &__in, char *__row, std::streamsize) {
    std::string __word;
    if (__in.width() > 1) __in.width(__in.width() - 1);
    if (__in >> __word) __builtin_memcpy(__row, __word.c_str(), __word.size() + 1);
}
#endif
