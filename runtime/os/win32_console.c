/* The standard streams and Ctrl-C, on Windows. A packed game is given no console, so it borrows
 * that of the program that started it, if there is one. */
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>

#include "os/win32.h"

static bool is_stderr_dropped;
static UINT earlier_code_page;

/* It belongs to the console, which outlasts us. */
static void restore_code_page(void) {
  if (earlier_code_page) SetConsoleOutputCP(earlier_code_page);
}

static bool is_open(FILE *stream) {
  return _fileno(stream) >= 0 && GetFileType(handle_of(stream)) != FILE_TYPE_UNKNOWN;
}

void os_fill_standard_streams(void) {
  FILE *streams[] = {stdin, stdout, stderr};
  bool was_open[] = {is_open(stdin), is_open(stdout), is_open(stderr)};
  AttachConsole(ATTACH_PARENT_PROCESS); /* it fails if we have one already */
  earlier_code_page = GetConsoleOutputCP();
  bool has_console = earlier_code_page != 0;
  for (int i = 0; i < 3; i++) {
    const char *device = !has_console ? "NUL" : i == 0 ? "CONIN$" : "CONOUT$";
    if (!was_open[i] && !freopen(device, i == 0 ? "r" : "w", streams[i])) continue;
    /* Bytes pass as they are, except that a line typed at a console ends with "\n" alone. */
    if (i > 0 || !_isatty(_fileno(stdin))) _setmode(_fileno(streams[i]), _O_BINARY);
  }
  setvbuf(stderr, NULL, _IONBF, 0); /* Microsoft's is buffered when it is redirected */
  if (_isatty(_fileno(stdout))) setvbuf(stdout, NULL, _IONBF, 0); /* so each write goes whole */
  is_stderr_dropped = !was_open[2] && !has_console;
  SetConsoleOutputCP(CP_UTF8);
  atexit(restore_code_page);
}

bool os_has_stderr(void) { return !is_stderr_dropped; }

void os_alert(const char *message) {
  FilePath program = {"/tela"};
  if (os_has_stderr()) return;
  os_program_path(&program);
  wchar_t *text = to_utf16(message), *title = to_utf16(strrchr(program.text, '/') + 1);
  MessageBoxW(NULL, text ? text : L"out of memory", title, MB_ICONERROR | MB_SETFOREGROUND);
  free(text);
  free(title);
}

/* No sound driver writes there. */
int os_mute_stderr(void) { return 0; }
void os_restore_stderr(int saved) {}

/* ---- Being asked to end ---- */

static _Atomic Interrupt caught;
static atomic_bool is_delayed;
static void (*delay_handler)(void);
static HANDLE main_thread;

/* Windows calls this on a new thread for each request, and if the console is closing, ends the
 * process when it returns. So the first call never does. False passes the request on. */
static BOOL WINAPI on_request(DWORD kind) {
  Interrupt none = INTERRUPT_NONE;
  bool is_key = kind == CTRL_C_EVENT || kind == CTRL_BREAK_EVENT;
  if (!atomic_compare_exchange_strong(&caught, &none,
                                      is_key ? INTERRUPT_KEYBOARD : INTERRUPT_OTHER)) {
    if (is_delayed) restore_code_page();
    return !is_delayed;
  }
  for (;;) {
    Sleep(250);
    is_delayed = true;
    if (SuspendThread(main_thread) == (DWORD)-1) continue;
    /* Suspending is only a request; asking for the registers waits until it has happened. */
    if (GetThreadContext(main_thread, &(CONTEXT){.ContextFlags = CONTEXT_CONTROL})) delay_handler();
    ResumeThread(main_thread);
  }
}

void os_catch_interrupts(void (*on_delay)(void)) {
  delay_handler = on_delay;
  main_thread = OpenThread(THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT, false, GetCurrentThreadId());
  SetConsoleCtrlHandler(on_request, true);
}

static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM is_ending, LPARAM details) {
  if (message == WM_ENDSESSION && is_ending) on_request(CTRL_LOGOFF_EVENT);
  return DefWindowProcW(window, message, is_ending, details);
}

static DWORD WINAPI run_hidden_window(void *unused) {
  WNDCLASSW class = {.lpfnWndProc = on_message,
                     .hInstance = GetModuleHandleW(NULL),
                     .lpszClassName = L"tela's session"};
  if (RegisterClassW(&class) && CreateWindowExW(0, class.lpszClassName, L"", 0, 0, 0, 0, 0, NULL,
                                                NULL, class.hInstance, NULL))
    for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0;) DispatchMessageW(&message);
  return 0;
}

/* Only windows are told, and the process may be ended as soon as they have answered. So one on
 * another thread withholds its answer, while the main thread finishes the game. */
void catch_signing_out(void) {
  static HANDLE thread;
  if (!thread && main_thread) thread = CreateThread(NULL, 0, run_hidden_window, NULL, 0, NULL);
}

Interrupt os_interrupt(void) { return caught; }

void os_exit_if_interrupted(void) {
  if (caught) exit((int)STATUS_CONTROL_C_EXIT);
}
