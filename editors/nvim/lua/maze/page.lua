--- `:Maze page`: the file's cases as a web page, opened in the browser.
local client = require('maze.client')
local message = require('maze.message')

local M = {}

---@class maze.Page
---@field html string
---@field casesHeld integer
---@field caseCount integer

--- Neovim deletes its temporary files as it quits, and a browser may still want to reload the page.
---@param buf integer
---@return string
local function page_path(buf)
  local folder = vim.fs.joinpath(vim.fn.stdpath('cache') --[[@as string]], 'maze')
  vim.fn.mkdir(folder, 'p')
  local name = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buf), ':t:r')
  -- Windows opens the page through cmd.exe, which would act on some characters.
  return vim.fs.joinpath(folder, (name:gsub('[^%w_-]', '_')) .. '-page.html')
end

---@param buf integer
---@param page maze.Page
local function save_and_open(buf, page)
  local path = page_path(buf)
  vim.fn.writefile(vim.split(page.html, '\n'), path, 'b')
  local _, failure = vim.ui.open(path)
  if failure then
    message.warn(('No browser could be started. Open %s yourself.'):format(path))
  elseif page.casesHeld < page.caseCount then
    message.info(
      ('Opened %s, with %d of the %d cases.'):format(path, page.casesHeld, page.caseCount)
    )
  else
    message.flash('Opened ' .. path)
  end
end

---@param buf integer
function M.open(buf)
  local position = { line = vim.api.nvim_win_get_cursor(0)[1] - 1, character = 0 }
  message.flash('Making the page…')
  client.request(
    buf,
    'maze/page',
    { position = position },
    client.or_warn(function(page)
      if not page then
        message.warn('This file has no cases to show.')
        return
      end
      local is_saved, reason = pcall(save_and_open, buf, page)
      if not is_saved then
        message.warn(('The page could not be saved: %s'):format(reason))
      end
    end)
  )
end

return M
