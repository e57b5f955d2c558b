-- The colours that an editor has really put on its terminal.
local t = require('harness')

local M = {}

M.ALL_VERDICTS = t.sample:gsub('0 0 0', '2 2 2\nS.\n..\n0 0 0')

vim.o.termguicolors = true
-- The first call makes Neovim keep colours in a form that it can report.
vim.api.nvim__inspect_cell(1, 0, 0)

-- The colours of the cell at which the Lua pattern first matches.
function M.at(terminal, pattern)
  local cell
  -- A terminal's text lags behind its colours, so they belong together only if the text stays.
  t.until_true('a still screen', function()
    terminal:sees(pattern)
    local screen = terminal:screen()
    local before = vim.split(screen:sub(1, screen:find(pattern) - 1), '\n')
    vim.cmd('redraw!')
    cell = vim.api.nvim__inspect_cell(1, #before - 1, vim.fn.strdisplaywidth(before[#before]))
    vim.wait(100)
    return terminal:screen() == screen
  end)
  return { text = cell[2].foreground, background = cell[2].background }
end

-- As WCAG 2 defines them.
local function luminance(colour)
  local sum = 0
  for shift, weight in pairs({ [16] = 0.2126, [8] = 0.7152, [0] = 0.0722 }) do
    local channel = math.floor(colour / 2 ^ shift) % 256 / 255
    local linear = channel <= 0.04045 and channel / 12.92 or ((channel + 0.055) / 1.055) ^ 2.4
    sum = sum + weight * linear
  end
  return sum
end

function M.contrast(colours)
  local ratio = (luminance(colours.text) + 0.05) / (luminance(colours.background) + 0.05)
  return math.max(ratio, 1 / ratio)
end

-- For an editor that shows ALL_VERDICTS.
function M.tells_verdicts_apart(terminal)
  local seen = {}
  for _, verdict in ipairs({ '#1 NO', '#2 YES', '#3 INVALID' }) do
    local colours = M.at(terminal, verdict)
    assert(M.contrast(colours) >= 4.5, ('%s has %.1f:1'):format(verdict, M.contrast(colours)))
    assert(not seen[colours.text], verdict .. ' has the colour of another')
    seen[colours.text] = true
  end
end

return M
