/* The scanf_s of Visual C++, in which a size follows each %c, %s and %[. It reads one value at a time. */
#include <stdarg.h>
#include <stdio.h>
static int scanf_s(const char *format, ...) {
    va_list arguments;
    int values = 0, result = 1, size_follows = 0;
    va_start(arguments, format);
    while (*format && result == 1) {
        char part[256], type = 0;
        int length = 0;
        while (*format && !type && length < 200) {
            part[length++] = *format;
            if (*format++ != '%') continue;
            if (*format == '*' || *format == '%') {
                part[length++] = *format++;
                continue;
            }
            while (length < 210 && (*format == 'l' || *format == 'h' || (*format >= '0' && *format <= '9')))
                part[length++] = *format++;
            type = *format;
            while (type == '[' && *format && *format != ']' && length < 250) part[length++] = *format++;
            if (*format) part[length++] = *format++;
        }
        part[length] = 0;
        if (type && size_follows) (void)va_arg(arguments, unsigned);
        result = scanf(part, type ? va_arg(arguments, void *) : (void *)0);
        values += result == 1;
        size_follows = type == 'c' || type == 's' || type == '[';
    }
    va_end(arguments);
    return values == 0 && result == EOF ? EOF : values;
}
